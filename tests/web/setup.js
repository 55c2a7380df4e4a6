/** What Python would tell the stage, with limits that a test can reach. */

globalThis.hsviz = { config: { viewing: ["topic"], limits: { undo: 3, stored: 100 } } };
