import type { IncomingMessage } from 'node:http'
import { Refusal } from './refusal.js'

/** Any web page can send a request to this machine, or point a name of its own at it. Only ours is answered. */
export function checkCaller({ headers, method, url }: IncomingMessage): void {
  const { host = '', origin, 'sec-fetch-site': site = 'none', 'sec-fetch-dest': use } = headers
  // The port may be another, at the near end of a tunnel.
  const named = /^(localhost|127\.0\.0\.1)(:\d+)?$/.test(host)
  const followsLink = method === 'GET' && url === '/' && use === 'document'
  const ours = (origin === undefined || origin === `http://${host}`) && ['none', 'same-origin'].includes(site)
  if (!named || !(ours || followsLink)) throw new Refusal(403, 'Only the editor’s own page may use this server.')
}

/** Keep other pages from framing ours, and from taking a file for a script or an image of their own. */
export const GUARDS: Readonly<Record<string, string>> = {
  'cache-control': 'no-store',
  'cross-origin-resource-policy': 'same-origin',
  'x-content-type-options': 'nosniff',
  'x-frame-options': 'DENY',
}
