import { once } from 'node:events'
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import { resolve } from 'node:path'
import { identityOf, sentenceOf } from '../../src/cli/files.js'
import type { ServeEditor } from '../../src/contracts/editor-server.js'
import { actionsFor } from './actions.js'
import { bundlePage, checkInstalled, pagePartsFor, type Bundle } from './bundle-page.js'
import { checkCaller, GUARDS } from './check-caller.js'
import { pageHtml } from './page-html.js'
import { ProjectFiles } from './project-files.js'
import { findProject, pathOf } from './project.js'
import { OWN } from './protocol.js'
import { Refusal } from './refusal.js'
import { sendFile, typeOf } from './send-file.js'

/** A browser keeps drafts by port, so the usual one is tried first. */
const PORTS = { first: 5180, last: 5229 }

async function listen(server: Server, wanted: number | undefined): Promise<number> {
  for (let port = wanted ?? PORTS.first; ; port++) {
    try {
      await once(server.listen(port, '127.0.0.1'), 'listening')
      return (server.address() as AddressInfo).port
    } catch (error) {
      const taken = (error as NodeJS.ErrnoException).code === 'EADDRINUSE'
      if (taken && wanted === undefined && port < PORTS.last) continue
      const reason = taken ? 'it is in use.' : sentenceOf(error)
      throw new Error(`Could not listen on port ${port}: ${reason} Give another with --port.`, { cause: error })
    }
  }
}

/** Serves the editor and a project's files, to this machine only. It writes nothing until the page asks. */
export const serveEditor: ServeEditor = async ({ level, components, port, cwd = process.cwd(), warn = () => {} }) => {
  checkInstalled()
  const project = await findProject(level, cwd).catch((error: unknown) => {
    throw new Error(`Could not edit "${level}": ${sentenceOf(error)}`, { cause: error })
  })
  const module = components && resolve(cwd, components)
  if (module && !(await identityOf(module)))
    throw new Error(`Could not load "${components}": there is no such file. Check the path.`)
  const actions = actionsFor(new ProjectFiles(project), module, warn)
  const settings = { src: project.src, project: project.roots[0], module: components }

  let bundle: Promise<Bundle> | undefined
  /** Reloading the page takes up changes to the game's code. */
  function freshBundle(): Promise<Bundle> {
    const before = bundle
    return (bundle = (async () => {
      const last = await before
      if (last && !(await last.isStale())) return last
      const made = await bundlePage(project.folder, pagePartsFor(module))
      if (made.error && made.error !== last?.error) warn(made.error)
      return made
    })())
  }

  async function answer(request: IncomingMessage, response: ServerResponse): Promise<unknown> {
    checkCaller(request)
    const { method, url = '' } = request
    const [path] = url.split('?')
    const action = path.startsWith(OWN) && actions.get(`${method} ${path.slice(OWN.length)}`)
    if (action) {
      const query = Object.fromEntries(new URLSearchParams(url.slice(path.length)))
      // A tab may outlive its server, and find that of another game on the same port.
      if (query.project !== settings.project) throw new Refusal(409, 'the server is now editing another project.')
      return response.end(await action(query, request, response))
    }
    if (method !== 'GET' && method !== 'HEAD') throw new Refusal(405, 'there is no such action.')
    if (path === '/') {
      const made = await freshBundle()
      return response.writeHead(made.error ? 500 : 200, { 'content-type': 'text/html' }).end(pageHtml(made, settings))
    }
    if (!path.startsWith(OWN)) return sendFile(await pathOf(project, path, 'read'), request, response)
    const file = (await bundle)?.files.get(path)
    if (file === undefined) throw new Refusal(404, 'there is no such file. Reload the page.')
    return response.writeHead(200, { 'content-type': typeOf(path) }).end(file)
  }

  const server = createServer((request, response) => {
    for (const name in GUARDS) response.setHeader(name, GUARDS[name])
    response.setHeader('content-type', 'text/plain; charset=utf-8')
    answer(request, response).catch((error: unknown) => {
      if (response.headersSent) response.destroy()
      else response.writeHead(error instanceof Refusal ? error.status : 500).end(sentenceOf(error))
    })
  })
  const url = `http://127.0.0.1:${await listen(server, port)}/`
  return {
    url,
    project: project.folder,
    bundle: async () => void (await freshBundle()),
    async close() {
      const closed = once(server.close(), 'close')
      server.closeAllConnections()
      await Promise.all([closed, bundle])
    },
  }
}
