export interface EditorServerOptions {
  /** The level's path. The file need not exist. */
  readonly level: string
  /** The path of a module that exports the game's `components`, and may export `shaders` and a `Player`. */
  readonly components?: string
  /** 0 takes any that is free. Default 5180, or the next that is free. */
  readonly port?: number
  /** What the paths are relative to, and the project's folder where no package.json is above the level. */
  readonly cwd?: string
  /** Hears of what goes wrong while it serves. */
  readonly warn?: (message: string) => void
}

export interface EditorServer {
  /** The page's address. */
  readonly url: string
  /** The folder that it keeps to. */
  readonly project: string
  /** Bundles the page now, which is otherwise done when it is first asked for. A failure is shown on the page. */
  bundle(): Promise<void>
  close(): Promise<void>
}

/** It bundles React, so it is above `src`. */
export type ServeEditor = (options: EditorServerOptions) => Promise<EditorServer>
