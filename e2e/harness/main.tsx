/// <reference types="vite/client" />
import '@fontsource/inter/400.css'
import type { ComponentType } from 'react'
import { flushSync } from 'react-dom'
import { createRoot } from 'react-dom/client'
import type { Mounted } from './index.js'

const fixtures = import.meta.glob<Record<string, ComponentType<object> | undefined>>('../fixtures/*.tsx')

async function mount(query: URLSearchParams): Promise<Mounted> {
  const file = `${query.get('fixture')}.tsx`
  const name = query.get('export') ?? 'default'
  const load = fixtures[`../fixtures/${file}`]
  if (!load) throw new Error(`There is no e2e/fixtures/${file}.`)
  const module = await load()
  const Fixture = module[name]
  if (!Fixture) throw new Error(`e2e/fixtures/${file} exports ${Object.keys(module).join(', ')}, but no "${name}".`)

  const root = createRoot(document.getElementById('root')!)
  let props: object = JSON.parse(query.get('props') ?? '{}')
  const mounted: Mounted = {
    render(next = props) {
      props = next
      flushSync(() => root.render(<Fixture {...props} />))
    },
    unmount: () => flushSync(() => root.render(null)),
  }
  mounted.render()
  return mounted
}

window.fixture = mount(new URLSearchParams(location.search))
