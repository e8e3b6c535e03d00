/** A connection that can load extensions, such as a Database of better-sqlite3. */
export interface Loader {
  loadExtension(path: string, entryPoint?: string): unknown;
}

/** A connection that can also run the statements which set the guards. */
export interface Database extends Loader {
  prepare(sql: string): { get(...parameters: any[]): unknown };
}

export interface Options {
  /** With false, it reads and writes only BLOBs, and its limits can only be lowered. */
  files?: boolean;
  /** The folders, files and patterns that it may use. Its limits can then only be lowered. */
  folders?: readonly string[];
  /** Those that it may write. */
  writableFolders?: readonly string[];
}

/** The extension's file, for any other way of loading it. */
export function getLoadablePath(): string;

/** Adds the extension to a connection. */
export function load(db: Loader): void;
export function load(db: Database, options?: Options): void;
