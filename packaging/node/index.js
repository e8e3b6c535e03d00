"use strict";

const path = require("node:path");
const { name, optionalDependencies } = require("./package.json");

const LIBRARY = { win32: "xlsx.dll", darwin: "xlsx.dylib" }[process.platform] ?? "xlsx.so";

function getLoadablePath() {
  // A package that was built from source holds its library. A released one depends on a package for each platform.
  if (!optionalDependencies) return path.join(__dirname, LIBRARY);
  const platform = `${process.platform}-${process.arch}`;
  const holder = `${name}-${platform}`;
  if (!(holder in optionalDependencies)) throw new Error(`${name} has no library for ${platform}`);
  try {
    return require.resolve(`${holder}/${LIBRARY}`);
  } catch (cause) {
    const advice = "npm leaves it out with --omit=optional, and on a Linux without glibc";
    throw new Error(`${name} needs the package ${holder}, which is not installed; ${advice}`, { cause });
  }
}

function load(db, { files = true, folders, writableFolders, ...unknown } = {}) {
  // A guard that is misspelt must not pass for one that holds.
  const [stray] = Object.keys(unknown);
  if (stray) throw new TypeError(`load has no option ${stray}; it takes files, folders and writableFolders`);
  if (typeof files !== "boolean") throw new TypeError("files must be true or false");
  if (files) {
    db.loadExtension(getLoadablePath());
  } else {
    db.loadExtension(getLoadablePath(), "sqlite3_xlsxnofile_init");
    if (db.prepare("SELECT 1 FROM pragma_function_list WHERE name = 'xlsx_export'").get()) {
      throw new Error("this driver ignores the entry point that files: false needs; use folders: []");
    }
  }
  for (const [key, paths] of [["writable_folders", writableFolders], ["folders", folders]]) {
    if (paths != null) db.prepare("SELECT xlsx_config(?, ?)").get(key, JSON.stringify([paths].flat()));
  }
}

module.exports = { getLoadablePath, load };
