/** What Python tells the stage: see exchange/config.py. */

export const { palettes, titles, glossary, viewing, limits, styles } = globalThis.hsviz.config;
