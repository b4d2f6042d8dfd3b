import type { ModelSource } from './model.js'

export interface Found {
  readonly url: string
  readonly data: ArrayBuffer
}

type Files = Pick<ModelSource, 'read' | 'list'>

/** Where exporters and people put a model's images, when not beside it. */
const USUAL_FOLDERS = ['textures', 'Textures']

const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1).toLowerCase()
const encode = (part: string): string => encodeURIComponent(part.replace(/\p{Surrogate}/gu, '\ufffd'))

/** Bytes that are not escapes stay as they are, since exporters often write a name with no encoding. */
export const unescaped = (uri: string): string =>
  uri.replace(/(%[\da-f]{2})+/gi, (run) =>
    new TextDecoder().decode(Uint8Array.from(run.slice(1).split('%'), (hex) => parseInt(hex, 16))),
  )

/** A server lists nothing, so the ways that a name is usually spelled are tried instead. */
function spellings(name: string): string[] {
  const dot = name.lastIndexOf('.')
  const [stem, end] = dot > 0 ? [name.slice(0, dot), name.slice(dot)] : [name, '']
  const [lower, upper] = [end.toLowerCase(), end.toUpperCase()]
  const small = stem.toLowerCase()
  return [small + lower, small + upper, stem + lower, stem + upper, capitalised(stem) + lower, name.toUpperCase()]
}

/** Paths from the model's folder, in rounds: the likeliest alone, so that a path that is right costs one request. */
function guesses(path: string): string[][][] {
  const parts = path.split(/[\\/]+/).filter((part) => part !== '' && part !== '.')
  const name = parts.at(-1)
  if (name === undefined) return []
  // A path from the root, a drive or a host is its author's, and only its end can be ours.
  const absolute = /^([\\/]|[a-z][a-z\d+.-]*:)/i.test(path)
  const given = absolute ? [name] : parts
  const parent = absolute && parts.length > 2 ? [parts.slice(-2)] : []
  return [
    [given],
    [[name], given.map((part) => part.toLowerCase())],
    [...parent, ...spellings(name).map((spelling) => [...given.slice(0, -1), spelling])],
    [...spellings(name).map((spelling) => [spelling]), ...USUAL_FOLDERS.map((folder) => [folder, name])],
  ]
}

/** The URL of a path, with each part spelled as its folder spells it. */
async function listed(folder: string, parts: string[], files: Files): Promise<string | undefined> {
  const folded = (name: string): string => name.normalize().toLowerCase()
  let url = folder
  for (const part of parts) {
    const names = part === '..' ? [part] : await files.list!(url).catch(() => [])
    const name = names.includes(part) ? part : names.find((each) => folded(each) === folded(part))
    if (name === undefined) return undefined
    url += `${encode(name)}/`
  }
  return url.slice(0, -1)
}

/** Finds the file that a model at `from` means by `path`, whatever its slashes, drive and case. It stays on the model's host. */
export async function findFile(path: string, from: string, files: Files): Promise<Found | undefined> {
  if (from.startsWith('data:')) return undefined
  const folder = from.replace(/[?#].*/s, '').replace(/[^/]*$/, '')
  const tried = new Set<string>()
  const attempt = async (parts: string[]): Promise<Found | undefined> => {
    const url = files.list ? await listed(folder, parts, files) : folder + parts.map(encode).join('/')
    if (url === undefined || tried.has(url)) return undefined
    tried.add(url)
    return files.read(url).then(
      (data) => ({ url, data }),
      () => undefined,
    )
  }
  // Converters pass on a glTF's URI as if it were a path.
  for (const round of [path, unescaped(path)].flatMap((each) => guesses(each.trim()))) {
    const found = (await Promise.all(round.map(attempt))).find(Boolean)
    if (found) return found
  }
  return undefined
}
