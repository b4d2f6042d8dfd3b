import { test as base, type BrowserContext, type Page } from '@playwright/test'

/** Watches every page of a test. Whatever is left in `problems` when the test ends fails it. */
export interface Guards {
  /** Console errors, uncaught errors and requests to other hosts so far, less the allowed ones. */
  readonly problems: string[]
  /** Lets the problems that match pass, earlier or later, for a test that provokes them. */
  allow(pattern: RegExp | string): void
  /** Lets pages reach one more host, such as the game's own server. */
  allowHost(url: string): void
}

async function watch(context: BrowserContext, baseURL: string | undefined): Promise<Guards> {
  const seen: string[] = []
  const allowed: (RegExp | string)[] = []
  const hosts = new Set(baseURL ? [new URL(baseURL).host] : [])
  const visited = new WeakSet<Page>()
  const isForeign = (url: URL): boolean => /^(http|ws)s?:$/.test(url.protocol) && !hosts.has(url.host)
  const matches = (problem: string, pattern: RegExp | string): boolean =>
    typeof pattern === 'string' ? problem.includes(pattern) : problem.search(pattern) >= 0

  context.on('console', (message) => {
    const { url } = message.location()
    // Chromium asks for an icon by itself, whether or not the page has one.
    if (message.type() !== 'error' || url.endsWith('/favicon.ico')) return
    seen.push(`Console error: ${message.text()}${url ? ` (${url})` : ''}`)
  })
  context.on('weberror', (event) => seen.push(`Uncaught error: ${event.error().stack || event.error().message}`))
  context.on('request', (request) => {
    const url = new URL(request.url())
    // Routes do not see the later hops of a redirect, so those are reported but not stopped.
    if (request.redirectedFrom() && isForeign(url)) seen.push(`Request to another host: ${url.href}`)
    else if (request.isNavigationRequest() && !isForeign(url)) visited.add(request.frame().page())
  })
  await context.route(isForeign, async (route, request) => {
    // The address that the test itself opens first is the game's own.
    if (request.isNavigationRequest() && !visited.has(request.frame().page())) {
      visited.add(request.frame().page())
      hosts.add(new URL(request.url()).host)
      return route.fallback()
    }
    seen.push(`Request to another host: ${request.url()}`)
    return route.abort('blockedbyclient')
  })
  await context.routeWebSocket(isForeign, async (socket) => {
    seen.push(`Request to another host: ${socket.url()}`)
    await socket.close()
  })

  return {
    get problems() {
      return seen.filter((problem) => !allowed.some((pattern) => matches(problem, pattern)))
    },
    allow: (pattern) => void allowed.push(pattern),
    allowHost: (url) => void hosts.add(new URL(url).host),
  }
}

export function assertNoProblems({ problems }: Guards): void {
  if (problems.length > 0) throw new Error(`The page misbehaved:\n${[...new Set(problems)].join('\n')}`)
}

/** Playwright's `test`, failing on a console error, an uncaught error or a request to another host. */
export const test: ReturnType<typeof base.extend<{ guards: Guards }>> = base.extend<{ guards: Guards }>({
  guards: [
    async ({ context, baseURL }, run) => {
      const guards = await watch(context, baseURL)
      await run(guards)
      assertNoProblems(guards)
    },
    { auto: true },
  ],
})
