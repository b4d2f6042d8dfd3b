import type { AssetType } from '../../assets/asset.js'
import { readGraph } from '../../formats/nav/read-graph.js'
import { createLayout, type Layout } from './layout.js'

/** The value is shared, so it has no doors. Each user makes a `new Graph(layout)` of it. */
export const NAV_GRAPH: AssetType<Layout> = {
  noun: 'navigation graph',
  key: 'nav-graph',
  async load(context) {
    const bytes = new Uint8Array(await context.read(context.url))
    const layout = createLayout(await readGraph(bytes, context.url, (message) => context.warn(message)))
    return { value: layout, free() {} }
  },
}
