/**
 * All that a stage knows of the page that it stands in.
 *
 * @typedef {object} Host
 * @property {(question: object) => Promise<any>} ask Python's answer, or null if the question was lost.
 * @property {() => boolean} [isLive] Whether questions are getting through, where they go to a server.
 * @property {() => Promise<any>} loadPlotly
 * @property {() => Pick<Storage, "getItem" | "setItem">} [storage] Keeps the scene over a reload. It may throw.
 * @property {(name: string, body: Blob, signal?: AbortSignal) => Promise<Response>} [requestFile]
 *   An import, an export or Share.
 * @property {(page: string, step?: number | null) => void} [go] Open another page.
 * @property {(stage: any) => object} [folders] What the drawer offers, by name.
 */

export {};
