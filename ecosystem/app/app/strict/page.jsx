import { connection } from 'next/server'
import { Play } from '../../play.jsx'

export default async function Page() {
  // A nonce needs a page that is rendered for each request.
  await connection()
  return <Play base="/sub/path/" />
}
