import { NextResponse } from 'next/server'

export const config = { matcher: '/strict' }

export function proxy(request) {
  const policy = [
    "default-src 'self'",
    `script-src 'self' 'nonce-${btoa(crypto.randomUUID())}' 'wasm-unsafe-eval'`,
    'worker-src blob:',
    // The server writes the styles of the canvas and its frame as attributes.
    "style-src-attr 'unsafe-inline'",
  ].join('; ')
  const headers = new Headers(request.headers)
  headers.set('content-security-policy', policy)
  return NextResponse.next({ request: { headers }, headers: { 'content-security-policy': policy } })
}
