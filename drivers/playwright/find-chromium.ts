import { accessSync, constants, statSync } from 'node:fs'
import { delimiter, join } from 'node:path'

const NAMES = ['chromium', 'chromium-browser', 'google-chrome-stable', 'google-chrome']

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK)
    return statSync(path).isFile()
  } catch {
    return false
  }
}

/** The Chromium named by `CHROMIUM`, else the one on PATH, else undefined, which leaves it to Playwright. */
export function findChromium(env: NodeJS.ProcessEnv = process.env): string | undefined {
  const folders = (env.PATH ?? '').split(delimiter).filter(Boolean)
  const onPath = (name: string): string[] => folders.map((folder) => join(folder, name))
  if (!env.CHROMIUM) return NAMES.flatMap(onPath).find(isProgram)
  const found = [env.CHROMIUM, ...onPath(env.CHROMIUM)].find(isProgram)
  if (!found)
    throw new Error(`CHROMIUM is "${env.CHROMIUM}", which is not a program. Point it at Chromium or unset it.`)
  return found
}
