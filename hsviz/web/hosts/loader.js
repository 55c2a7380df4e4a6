/**
 * A classic script, sent with the text of every module, since fetching them apart takes a third of a second.
 * An import map lets the browser load them as the native modules that they are.
 */
{
  const hsviz = globalThis.hsviz;
  const addressOf = ([name, source]) => [
    name,
    `data:text/javascript;charset=utf-8,${encodeURIComponent(`${source}//# sourceURL=${name.slice(1)}`)}`,
  ];
  const imports = Object.fromEntries(Object.entries(hsviz.sources).map(addressOf));
  const map = Object.assign(document.createElement("script"), { type: "importmap" });
  map.textContent = JSON.stringify({ imports });
  document.head.append(map);
  hsviz.script = document.currentScript;
  const parsed = new Promise((resolve) =>
    document.body ? resolve(null) : document.addEventListener("readystatechange", resolve, { once: true }),
  );
  hsviz.host = parsed.then(() => import(imports[hsviz.entry]));
}
