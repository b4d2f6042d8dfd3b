import { Vector3, type Matrix4 } from 'three'
import type { PlainNode } from '../../src/formats/nav/graph-data.js'
import { nameOf } from '../../src/level/level-asset.js'
import { apart, type Spot } from './lens.js'
import { parentFor, pointOn } from './placing.js'
import type { Drag, Press } from './press.js'
import { tidy } from './pose.js'
import type { View } from './view.js'

/** In pixels. */
const REACH = 11

export interface ShownGraph {
  readonly url: string
  readonly nodes: readonly PlainNode[]
  /** The world matrix of its `<NavGraph>`. */
  readonly space: Matrix4
  readonly selected: readonly number[]
}

export const worldPoint = ({ space }: ShownGraph, { position }: PlainNode): Vector3 =>
  new Vector3().fromArray(position).applyMatrix4(space)

const localPoint = ({ space }: ShownGraph, point: Vector3): number[] =>
  point
    .clone()
    .applyMatrix4(space.clone().invert())
    .toArray()
    .map((value) => tidy(value))

/** Places, links and moves the nodes of a navigation graph. */
export class NavTool {
  constructor(private readonly view: View) {}

  /** The `<NavGraph>` that is selected or holds the selection, or else the one last worked on, or else the first. */
  get element(): string | undefined {
    const { session, live } = this.view
    const { selection, navSelection } = session.state
    for (let at = session.node(selection.at(-1)); at; at = session.parentOf(at.id))
      if (at.type === 'NavGraph') return at.id
    const ids = live.ofType('NavGraph').map(({ node }) => node.id)
    return ids.find((id) => session.nav.urlOf(id) === navSelection?.graph) ?? ids[0]
  }

  get graph(): ShownGraph | undefined {
    const { view, element } = this
    const { graphs, navSelection } = view.session.state
    const url = element === undefined ? undefined : view.session.nav.urlOf(element)
    if (url === undefined) return undefined
    const { matrix } = view.poseOf(element!) ?? view.pose(view.session.node(element)!)
    return {
      url,
      nodes: graphs.get(url) ?? [],
      space: matrix,
      selected: navSelection?.graph === url ? navSelection.nodes : [],
    }
  }

  nodeAt(spot: Spot, graph = this.graph): PlainNode | undefined {
    let [nearest, least] = [undefined as PlainNode | undefined, REACH]
    for (const node of graph?.nodes ?? []) {
      const seen = this.view.lens.project(worldPoint(graph!, node))
      if (seen && apart(seen, spot) <= least) [nearest, least] = [node, apart(seen, spot)]
    }
    return nearest
  }

  async click(press: Press): Promise<void> {
    const { nav } = this.view.session
    const { graph } = this
    const node = this.nodeAt(press, graph)
    if (!graph) return this.createGraph(press)
    const { url, selected } = graph
    if (!node)
      return void nav.addNode(url, localPoint(graph, pointOn(this.view, press).point), press.shift ? [] : selected)
    const others = graph.nodes.filter((each) => each !== node && selected.includes(each.id))
    if (press.command && others.length > 0) return this.link(url, others, node, !!press.shift)
    if (!press.shift) return nav.select(url, [node.id])
    nav.select(url, selected.includes(node.id) ? others.map(({ id }) => id) : [...selected, node.id])
  }

  /** Slides the node under the pointer over the surfaces, and the rest of the selection with it. */
  drag(press: Press): Drag | undefined {
    const { view, graph } = this
    const { session, live } = view
    const held = this.nodeAt(press, graph)
    if (!graph || !held) return undefined
    const ids = graph.selected.includes(held.id) ? graph.selected : [held.id]
    const nodes = graph.nodes.filter(({ id }) => ids.includes(id))
    session.nav.select(graph.url, ids)
    const gesture = session.begin('Move navigation nodes')
    live.dragging = true
    return {
      move: (spot) => {
        const shift = pointOn(view, spot).point.clone().sub(worldPoint(graph, held))
        const places = nodes.map((node) => [node.id, localPoint(graph, worldPoint(graph, node).add(shift))] as const)
        session.nav.moveNodes(graph.url, new Map(places))
      },
      end: () => ((live.dragging = false), gesture.end()),
      cancel: () => ((live.dragging = false), gesture.cancel()),
    }
  }

  selectWithin(holds: (point: Vector3) => boolean, add: boolean): void {
    const { graph } = this
    if (!graph) return
    const ids = graph.nodes.filter((node) => holds(worldPoint(graph, node))).map(({ id }) => id)
    this.view.session.nav.select(graph.url, [...new Set(add ? [...graph.selected, ...ids] : ids)])
  }

  /** Asking for the link that is already there takes it away. */
  private link(url: string, from: readonly PlainNode[], to: PlainNode, oneWay: boolean): void {
    const { session } = this.view
    const isThere = from.every(({ id, reachable }) => reachable.includes(to.id) && to.reachable.includes(id) !== oneWay)
    session.batch(`${isThere ? 'Unlink' : 'Link'} navigation nodes`, () => {
      for (const { id } of from) {
        if (isThere) session.nav.unlink(url, id, to.id)
        else session.nav.link(url, id, to.id, { oneWay })
      }
    })
  }

  private async createGraph(spot: Spot): Promise<void> {
    const { view } = this
    const { session } = view
    const point = pointOn(view, spot)
      .point.toArray()
      .map((value) => tidy(value))
    const src = `${nameOf({ nodes: [] }, session.state.url)}-nav.lua`
    const gesture = session.begin('Add a navigation graph')
    const [id] = session.add({ type: 'NavGraph', props: { src } }, { parent: parentFor(view, 'NavGraph') })
    await session.open()
    const url = id === undefined ? undefined : session.nav.urlOf(id)
    if (url !== undefined) session.nav.addNode(url, point)
    gesture.end()
  }
}
