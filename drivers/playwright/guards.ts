import {
  test as base,
  type BrowserContext,
  type ConsoleMessage,
  type Page,
  type Request,
  type WebError,
  type WebSocket,
} from '@playwright/test'

/** Watches every page of a test. Whatever is left in `problems` when the test ends fails it. */
export interface Guards {
  /** Console errors, uncaught errors and requests to other hosts so far, less the allowed ones. */
  readonly problems: string[]
  /** Lets the problems that match pass, earlier or later, for a test that provokes them. */
  allow(pattern: RegExp | string): void
  /** Lets pages reach one more host, such as the game's own server. */
  allowHost(url: string): void
}

/** What the kit's `test` adds to Playwright's `use`. */
export interface GuardOptions {
  /** With false, a request to another host still fails the test but is sent, and pages may use the HTTP cache. Default true. */
  blockRequests: boolean
}

async function watch(
  context: BrowserContext,
  baseURL: string | undefined,
  blockRequests: boolean,
): Promise<{ guards: Guards; stop: () => void }> {
  const seen: string[] = []
  const allowed: (RegExp | string)[] = []
  const hosts = new Set(baseURL ? [new URL(baseURL).host] : [])
  const visited = new WeakSet<Page>()
  const isForeign = (url: URL): boolean => /^(http|ws)s?:$/.test(url.protocol) && !hosts.has(url.host)
  const matches = (problem: string, pattern: RegExp | string): boolean =>
    typeof pattern === 'string' ? problem.includes(pattern) : problem.search(pattern) >= 0

  const onConsole = (message: ConsoleMessage): void => {
    const { url } = message.location()
    // Chromium asks for an icon by itself, whether or not the page has one.
    if (message.type() !== 'error' || url.endsWith('/favicon.ico')) return
    seen.push(`Console error: ${message.text()}${url ? ` (${url})` : ''}`)
  }
  const onError = (event: WebError): void =>
    void seen.push(`Uncaught error: ${event.error().stack || event.error().message}`)
  /** Whether a request to an unknown host may go. One that may not is reported. */
  const admit = (request: Request): boolean => {
    // The address that the test itself opens first is the game's own.
    if (request.isNavigationRequest() && !visited.has(request.frame().page())) {
      visited.add(request.frame().page())
      hosts.add(new URL(request.url()).host)
      return true
    }
    seen.push(`Request to another host: ${request.url()}`)
    return false
  }
  const onRequest = (request: Request): void => {
    if (!isForeign(new URL(request.url()))) {
      if (request.isNavigationRequest()) visited.add(request.frame().page())
    } else if (request.redirectedFrom()) {
      // Routes do not see the later hops of a redirect, so those are reported but not stopped.
      seen.push(`Request to another host: ${request.url()}`)
    } else if (!blockRequests) admit(request)
  }
  const onSocket = (socket: WebSocket): void => {
    if (isForeign(new URL(socket.url()))) seen.push(`Request to another host: ${socket.url()}`)
  }
  const onPage = (page: Page): void => void page.on('websocket', onSocket)

  context.on('console', onConsole).on('weberror', onError).on('request', onRequest)
  // With any route, Playwright holds up every request and turns off the cache.
  if (blockRequests) {
    await context.route(isForeign, (route, request) =>
      admit(request) ? route.fallback() : route.abort('blockedbyclient'),
    )
    await context.routeWebSocket(isForeign, async (socket) => {
      seen.push(`Request to another host: ${socket.url()}`)
      await socket.close()
    })
  } else context.on('page', onPage).pages().forEach(onPage)

  /** For a context that outlives the test. */
  const stop = (): void => {
    context.off('console', onConsole).off('weberror', onError).off('request', onRequest).off('page', onPage)
    for (const page of context.pages()) page.off('websocket', onSocket)
  }
  const guards: Guards = {
    get problems() {
      return seen.filter((problem) => !allowed.some((pattern) => matches(problem, pattern)))
    },
    allow: (pattern) => void allowed.push(pattern),
    allowHost: (url) => void hosts.add(new URL(url).host),
  }
  return { guards, stop }
}

export function assertNoProblems({ problems }: Guards): void {
  if (problems.length > 0) throw new Error(`The page misbehaved:\n${[...new Set(problems)].join('\n')}`)
}

interface Fixtures extends GuardOptions {
  guards: Guards
}

/** Playwright's `test`, failing on a console error, an uncaught error or a request to another host. */
export const test: ReturnType<typeof base.extend<Fixtures>> = base.extend<Fixtures>({
  blockRequests: [true, { option: true }],
  guards: [
    async ({ context, baseURL, blockRequests }, run) => {
      const { guards, stop } = await watch(context, baseURL, blockRequests)
      await run(guards)
      stop()
      assertNoProblems(guards)
    },
    { auto: true },
  ],
})
