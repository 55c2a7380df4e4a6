/** Data that travels compressed. */

/** Either alphabet of base64 is read. */
export const base64Bytes = (text) =>
  Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (letter) => letter.charCodeAt(0));

/** A response with what some bytes unpack to. */
export const inflated = (bytes, format) =>
  new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream(format)));
