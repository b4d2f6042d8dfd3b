import { execFile, spawn } from 'node:child_process'
import { once } from 'node:events'
import { cpSync, existsSync, mkdirSync, readFileSync, renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { stripVTControlCharacters } from 'node:util'
import { freePort } from '../scripts/free-port.js'

const ROOT = resolve(import.meta.dirname, '..')
/** Kept between runs, and outside the repository so that no package is found in its node_modules. */
export const HOME = join(tmpdir(), 'footlight-ecosystem')
export const APP = join(HOME, 'app')
export const TARBALL = join(HOME, 'footlight.tgz')

const HDR_HEADER = '#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 32 +X 64\n'

// The settings that npm hands down are this project's, not the app's.
const inherited = Object.entries(process.env).filter(([name]) => !/^npm_(config_local_prefix|package_)/.test(name))
const env = { ...Object.fromEntries(inherited), NEXT_TELEMETRY_DISABLED: '1', NODE_ENV: undefined }

export const bin = (name: string): string => join(APP, 'node_modules/.bin', name)

export const run = ([command, ...args]: string[], cwd = APP, more = {}): Promise<string> =>
  new Promise((done, fail) => {
    execFile(command, args, { cwd, env: { ...env, ...more } }, (error, stdout) =>
      error ? fail(new Error(error.message + stdout)) : done(stdout),
    )
  })

/** Copies the working tree into a new folder, with the changes that are not yet committed. */
export async function copySource(name: string): Promise<string> {
  const source = join(HOME, name)
  rmSync(source, { recursive: true, force: true })
  const files = await run(['git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard'], ROOT)
  for (const file of files.split('\0').filter((path) => path && existsSync(join(ROOT, path)))) {
    cpSync(join(ROOT, file), join(source, file))
  }
  return source
}

/** Packs a copy of the working tree, because packing builds, and a build empties dist. */
export async function pack(): Promise<void> {
  const source = await copySource('source')
  symlinkSync(join(ROOT, 'node_modules'), join(source, 'node_modules'))
  const [{ filename }] = JSON.parse(await run(['npm', 'pack', '--json', '--foreground-scripts=false'], source))
  cpSync(join(source, filename), TARBALL)
  rmSync(source, { recursive: true })
}

export function copyScene(): void {
  cpSync(join(ROOT, 'tests/compressed/paint.png'), join(APP, 'public/icon.png'))
  cpSync(join(ROOT, 'ecosystem/app'), APP, { recursive: true })
  cpSync(join(ROOT, 'node_modules/@fontsource/inter/files/inter-latin-700-normal.woff'), join(APP, 'public/inter.woff'))
  // A green sky of 64 by 32 pixels, in Radiance's format.
  const sky = Buffer.alloc(64 * 32 * 4, Buffer.from([20, 200, 60, 128]))
  writeFileSync(join(APP, 'public/sky.hdr'), Buffer.concat([Buffer.from(HDR_HEADER), sky]))
  for (const model of ['plain.glb', 'draco.glb', 'meshopt.glb', 'etc1s.glb', 'uastc.glb']) {
    cpSync(join(ROOT, 'tests/compressed', model), join(APP, 'public', model))
  }
}

/** Installs the tarball beside the oldest or the newest release in each peer range that package.json declares. */
export async function install(age: 'oldest' | 'newest'): Promise<void> {
  const { peerDependencies } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'))
  const used = Object.keys(peerDependencies)
  const peers = used.map((name) => {
    const range: string = peerDependencies[name]
    return [name, age === 'oldest' ? /[\d.]+/.exec(range)![0] : range]
  })
  const tools = { next: '16', '@vitejs/plugin-react': '5', '@arethetypeswrong/cli': '0.18' }
  const dependencies = { ...tools, ...Object.fromEntries(peers), footlight: `file:${TARBALL}` }
  mkdirSync(APP, { recursive: true })
  // postprocessing refuses each new three until its own next release.
  const overrides = { postprocessing: { three: '$three' } }
  writeFileSync(join(APP, 'package.json'), JSON.stringify({ private: true, type: 'module', dependencies, overrides }))
  // npm would keep the last tarball, and any version that is still in range.
  const stale = ['footlight', '.package-lock.json', '.vite', ...used].map((name) => `node_modules/${name}`)
  for (const path of [...stale, 'package-lock.json', '.next']) rmSync(join(APP, path), { recursive: true, force: true })
  await run(['npm', 'install', '--no-audit', '--no-fund'])
  const versionOf = (name: string): string =>
    JSON.parse(readFileSync(join(APP, 'node_modules', name, 'package.json'), 'utf8')).version
  console.log([...used, 'next'].map((name) => `${name}@${versionOf(name)}`).join(' '))
}

/** Runs `work` in an app that lacks one of its packages. */
export async function without(name: string, work: () => Promise<void>): Promise<void> {
  const [installed, aside] = [join(APP, 'node_modules', name), join(HOME, 'aside')]
  rmSync(aside, { recursive: true, force: true })
  renameSync(installed, aside)
  await work().finally(() => renameSync(aside, installed))
}

/** Runs a server while `visit` runs, which is given the local address that the server prints. */
export async function withServer(
  [command, ...args]: string[],
  cwd: string,
  visit: (origin: string) => Promise<void>,
): Promise<void> {
  // A group of its own, since npm passes no signal on to its script.
  const server = spawn(command, args, { cwd, env, detached: true })
  const ended = once(server, 'exit')
  try {
    const origin = await new Promise<string>((done, fail) => {
      let output = ''
      const read = (text: Buffer): void => {
        output += stripVTControlCharacters(String(text))
        const address = /http:\/\/(localhost|127\.0\.0\.1):\d+(?=\D)/.exec(output)
        if (address) done(address[0])
      }
      server.stdout.on('data', read)
      server.stderr.on('data', read)
      void ended.then(() => fail(new Error(`${[command, ...args].join(' ')} stopped:\n${output}`)))
    })
    await visit(origin)
  } finally {
    if (server.exitCode === null) process.kill(-server.pid!)
    await ended
  }
}

/** Runs a server of Vite's or Next's on a free loopback port while `visit` runs. */
export async function serving(
  tool: 'vite' | 'next',
  mode: string,
  visit: (url: string) => Promise<void>,
): Promise<void> {
  const args = [...mode.split(' '), '--port', await freePort(), tool === 'vite' ? '--host' : '--hostname', '127.0.0.1']
  await withServer([bin(tool), ...args], APP, (origin) => visit(`${origin}/sub/path${tool === 'vite' ? '/' : ''}`))
}
