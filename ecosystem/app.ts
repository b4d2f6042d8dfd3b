import { execFile, spawn } from 'node:child_process'
import { once } from 'node:events'
import { cpSync, existsSync, mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { stripVTControlCharacters } from 'node:util'
import { freePort } from '../scripts/free-port.js'

const ROOT = resolve(import.meta.dirname, '..')
/** Kept between runs, and outside the repository so that no package is found in its node_modules. */
const HOME = join(tmpdir(), 'footlight-ecosystem')
export const APP = join(HOME, 'app')
export const TARBALL = join(HOME, 'footlight.tgz')

// The settings that npm hands down are this project's, not the app's.
const inherited = Object.entries(process.env).filter(([name]) => !/^npm_(config_local_prefix|package_)/.test(name))
const env = { ...Object.fromEntries(inherited), NEXT_TELEMETRY_DISABLED: '1', NODE_ENV: undefined }

export const bin = (name: string): string => join(APP, 'node_modules/.bin', name)

export const run = ([command, ...args]: string[], cwd = APP): Promise<string> =>
  new Promise((done, fail) => {
    execFile(command, args, { cwd, env }, (error, stdout) =>
      error ? fail(new Error(error.message + stdout)) : done(stdout),
    )
  })

/** Packs a copy of the working tree, because packing builds, and a build empties dist. */
export async function pack(): Promise<void> {
  const source = join(HOME, 'source')
  rmSync(source, { recursive: true, force: true })
  const files = await run(['git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard'], ROOT)
  for (const file of files.split('\0').filter((name) => name && existsSync(join(ROOT, name)))) {
    cpSync(join(ROOT, file), join(source, file))
  }
  symlinkSync(join(ROOT, 'node_modules'), join(source, 'node_modules'))
  const [{ filename }] = JSON.parse(await run(['npm', 'pack', '--json', '--foreground-scripts=false'], source))
  cpSync(join(source, filename), TARBALL)
  rmSync(source, { recursive: true })
}

export function copyScene(): void {
  cpSync(join(ROOT, 'tests/compressed/paint.png'), join(APP, 'public/icon.png'))
  cpSync(join(ROOT, 'ecosystem/app'), APP, { recursive: true })
  for (const model of ['draco.glb', 'meshopt.glb']) {
    cpSync(join(ROOT, 'tests/compressed', model), join(APP, 'public', model))
  }
}

/** Installs the tarball beside the oldest or the newest release in each peer range that package.json declares. */
export async function install(age: 'oldest' | 'newest'): Promise<void> {
  const { peerDependencies } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'))
  const used = ['react', 'react-dom', 'three', '@types/three', '@react-three/fiber', '@react-three/rapier', 'vite']
  const peers = used.map((name) => {
    const range: string = peerDependencies[name]
    return [name, age === 'oldest' ? /[\d.]+/.exec(range)![0] : range]
  })
  const tools = { next: '16', '@vitejs/plugin-react': '5', '@arethetypeswrong/cli': '0.18' }
  const dependencies = { ...tools, ...Object.fromEntries(peers), footlight: `file:${TARBALL}` }
  mkdirSync(APP, { recursive: true })
  writeFileSync(join(APP, 'package.json'), JSON.stringify({ private: true, type: 'module', dependencies }))
  // npm would keep the last tarball, and any version that is still in range.
  const stale = ['footlight', '.package-lock.json', '.vite', ...used].map((name) => `node_modules/${name}`)
  for (const path of [...stale, 'package-lock.json', '.next']) rmSync(join(APP, path), { recursive: true, force: true })
  await run(['npm', 'install', '--no-audit', '--no-fund'])
}

/** Runs a server of Vite's or Next's on a free loopback port while `visit` runs. */
export async function serving(
  tool: 'vite' | 'next',
  mode: string,
  visit: (url: string) => Promise<void>,
): Promise<void> {
  const port = await freePort()
  const args = [mode, '--port', port, tool === 'vite' ? '--host' : '--hostname', '127.0.0.1']
  const server = spawn(bin(tool), args, { cwd: APP, env })
  const ended = once(server, 'exit')
  try {
    await new Promise<void>((done, fail) => {
      let output = ''
      const read = (text: Buffer): void => {
        output += stripVTControlCharacters(String(text))
        if (output.includes(`127.0.0.1:${port}`)) done()
      }
      server.stdout.on('data', read)
      server.stderr.on('data', read)
      void ended.then(() => fail(new Error(`${tool} ${mode} stopped:\n${output}`)))
    })
    await visit(`http://127.0.0.1:${port}/sub/path${tool === 'vite' ? '/' : ''}`)
  } finally {
    server.kill()
    await ended
  }
}
