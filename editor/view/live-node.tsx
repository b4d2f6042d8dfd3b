import {
  Component,
  createContext,
  createElement,
  memo,
  useContext,
  useState,
  useSyncExternalStore,
  type ComponentType,
  type Context,
  type ReactElement,
  type ReactNode,
} from 'react'
import { Blame } from '../../components/level/blame.js'
import { Missing, SAFE } from '../../components/level/elements.js'
import { KitContext } from '../../components/level/use-kit.js'
import { useEngine } from '../../hooks/use-engine.js'
import { toError } from '../../src/formats/describe.js'
import type { Log } from '../../src/kernel/log.js'
import type { Cell } from './cell.js'
import { Bracket } from './scene-index.js'

/** What goes last inside one node: the player, in a level that has its own `<Physics>`. */
export const GuestContext: Context<{ host?: Cell; guest?: ReactNode }> = createContext({})

interface GuardProps {
  cell: Cell
  log: Log
  children: ReactNode
}

/** Leaves out only the node that throws, and tries it again when it is edited or its code changes. */
class Guard extends Component<GuardProps, { failed: boolean; tried?: ReactNode }> {
  override state = { failed: false, tried: this.props.children }
  private reported: string | undefined

  static getDerivedStateFromError(): { failed: boolean } {
    return { failed: true }
  }

  static getDerivedStateFromProps({ children }: GuardProps, { tried }: { tried?: ReactNode }): object | null {
    return children === tried ? null : { failed: false, tried: children }
  }

  override componentDidCatch(thrown: unknown): void {
    const { message } = toError(thrown)
    if (message !== this.reported) this.props.log.error(message)
    this.reported = message
    this.props.cell.broken = true
  }

  override componentDidUpdate(): void {
    this.props.cell.broken = this.state.failed
    if (!this.state.failed) this.reported = undefined
  }

  override render(): ReactNode {
    return this.state.failed ? null : this.props.children
  }
}

function Bracketed({ cell, children }: { cell: Cell; children: ReactNode }): ReactElement {
  const { log } = useEngine()
  const [opener] = useState(() => new Bracket(cell.node.id, new Bracket(cell.node.id)))
  return (
    <>
      <primitive object={opener} ref={cell.ref} />
      <Guard cell={cell} log={log}>
        {children}
      </Guard>
      <primitive object={opener.closer!} />
    </>
  )
}

function Guest({ cell }: { cell: Cell }): ReactNode {
  const { host, guest } = useContext(GuestContext)
  return host === cell ? guest : null
}

const elementOf = (cell: Cell): ReactElement => <LiveNode key={cell.node.id} cell={cell} />

const Shelf = memo(
  function Shelf({ cells }: { cells: readonly Cell[] }): ReactNode {
    return cells.map(elementOf)
  },
  ({ cells: a }, { cells: b }) => a.length === b.length && a.every((cell, i) => cell === b[i]),
)

function elementsOf(cells: readonly Cell[]): ReactElement[] {
  const shelves: Cell[][] = [[]]
  for (const cell of cells) (shelves[cell.shelf ?? 0] ??= []).push(cell)
  return shelves.flatMap((shelf, i) => (i === 0 ? shelf.map(elementOf) : <Shelf key={`shelf ${i}`} cells={shelf} />))
}

/** Makes the element that `<Level>` would, and notes which objects come of it. */
const LiveNode = memo(function LiveNode({ cell }: { cell: Cell }): ReactElement | null {
  const { props, children, life } = useSyncExternalStore(cell.subscribe, cell.get)
  const kit = useContext(KitContext).kit!
  if (!props) return null
  const { type } = cell.node
  const component = kit.find(type) as ComponentType<Record<string, unknown>> | undefined
  const inside = elementsOf(children)
  if (type === 'Physics') inside.push(<Guest key="" cell={cell} />)
  const content = inside.length > 0 ? inside : undefined
  if (component && SAFE.includes(type) && !Object.hasOwn(kit.components, type))
    return createElement(component, { ...props, key: life, ref: cell.ref }, content)
  return (
    <Bracketed cell={cell}>
      <Blame key={life} node={cell.node}>
        {component ? createElement(component, props, content) : <Missing type={type} />}
      </Blame>
    </Bracketed>
  )
})

/** The nodes at the top of a level. */
export function LiveNodes({ root }: { root: Cell }): ReactNode {
  return elementsOf(useSyncExternalStore(root.subscribe, root.get).children)
}
