// JupyterLab loads an extension as a Module Federation container: `init` is handed Jupyter's own
// libraries, and `get` returns the plugins. Written by hand, it needs no bundler.
{
  /** @type {Record<string, Record<string, {get: () => Promise<() => unknown>}>>} */
  let shared = {};

  /** @param {string} name */
  const library = async (name) => {
    const [provided] = Object.values(shared[`@jupyterlab/${name}`]);
    return (await provided.get())();
  };

  const container = {
    /** @param {typeof shared} scope */
    init(scope) {
      shared = scope;
    },
    async get() {
      const { plugins } = await import("./plugins.js");
      const extension = { __esModule: true, default: await plugins(library) };
      return () => extension;
    },
  };

  Reflect.set(window, "_JUPYTERLAB", { ...Reflect.get(window, "_JUPYTERLAB"), book: container });
}
