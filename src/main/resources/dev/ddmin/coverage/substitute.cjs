// Has Node run a copy in a source's place. The file beside this one names the copy, and then the source.
const fs = require('fs');
const Module = require('module');
const { pathToFileURL } = require('url');

const [copy, ...aliases] = fs.readFileSync(`${__dirname}/substitute`, 'utf8').split('\0');
const source = fs.readFileSync(copy, 'utf8').replace(/^\uFEFF/, '');

const compile = Module.prototype._compile;
Module.prototype._compile = function (content, filename, ...rest) {
  return compile.call(this, aliases.includes(filename) ? source : content, filename, ...rest);
};

// A hook for ES modules costs a thread, which loads this file again.
if (Module.register && /^\s*(import|export)\b/m.test(source) && require('worker_threads').isMainThread) {
  const hook = `
    import { readFileSync } from 'node:fs';
    const urls = ${JSON.stringify(aliases.map((path) => pathToFileURL(path).href))};
    export async function load(url, context, next) {
      const loaded = await next(url, context);
      return urls.includes(url) && loaded.format === 'module'
        ? { ...loaded, source: readFileSync(${JSON.stringify(copy)}) }
        : loaded;
    }`;
  Module.register(`data:text/javascript,${encodeURIComponent(hook)}`);
}
