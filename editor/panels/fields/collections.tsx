import { PlusIcon } from '@radix-ui/react-icons'
import { use, useState, type ComponentType, type ReactElement, type ReactNode } from 'react'
import { HostContext } from './context.js'
import { Row, type RowProps } from './row.js'
import { TextInput } from './text-input.js'
import { common, hintOf, MIXED, starter, withKey, type Holder, type Of } from './values.js'

type CollectionProps<Kind extends 'list' | 'record'> = RowProps & {
  description: Of<Kind>
  Item: ComponentType<RowProps>
  extra?: ReactNode
}

/** How many items are shown at first, and how many more for each click. */
const PAGE = 30

function Summary(props: RowProps & { counts: number[]; onAdd?: () => void; extra?: ReactNode }): ReactElement {
  const { name, description, counts, onAdd, extra } = props
  const count = common(counts) as number | typeof MIXED
  const text =
    count === MIXED ? 'mixed' : count === 0 ? hintOf(description) || 'none' : `${count} item${count > 1 ? 's' : ''}`
  return (
    <>
      <span className="fl-summary">{text}</span>
      {onAdd && (
        <button type="button" className="fl-mini" aria-label={`Add to ${name}`} title="Add an item" onClick={onAdd}>
          <PlusIcon />
        </button>
      )}
      {extra}
    </>
  )
}

/** For many nodes it shows the items that all have. */
export function ListField(props: CollectionProps<'list'>): ReactElement {
  const { name, description, values, edit, Item } = props
  const { of, length, required } = description
  const host = use(HostContext)
  const [limit, setLimit] = useState(PAGE)
  const listOf = (value: unknown): readonly unknown[] => (value ?? description.default ?? []) as unknown[]
  const counts = values.map((value) => listOf(value).length)
  const count = counts.reduce((a, b) => Math.min(a, b))
  const first = (of.kind === 'path' && host.files(of.file)[0]) || starter(of)
  const add = (): void => {
    setLimit(Math.max(limit, count < 2 * limit ? count + 1 : 0))
    edit((old) => (length ? starter(description, old) : [...listOf(old), listOf(old).at(-1) ?? first]))
  }
  const remove = (i: number) => () => edit((old) => (listOf(old).length > 1 ? listOf(old).toSpliced(i, 1) : undefined))
  return (
    <Row {...props} control={<Summary {...props} counts={counts} onAdd={length && count ? undefined : add} />}>
      {count > 0 && (
        <>
          {Array.from({ length: Math.min(count, limit) }, (_, i) => (
            <Item
              key={i}
              name={`${name}.${i}`}
              label={i + 1}
              description={{ ...of, required: true }}
              values={values.map((value) => listOf(value)[i])}
              edit={(change) => edit((old) => listOf(old).with(i, change(listOf(old)[i]) ?? starter(of)))}
              onRemove={length || (required && count === 1) ? undefined : remove(i)}
            />
          ))}
          {count > limit && (
            <button type="button" className="fl-link" onClick={() => setLimit(limit + PAGE)}>
              Show more of the other {count - limit}
            </button>
          )}
        </>
      )}
    </Row>
  )
}

export function RecordField(props: CollectionProps<'record'>): ReactElement {
  const { name, description, values, edit, Item } = props
  const holderOf = (value: unknown): Holder => (value ?? description.default ?? {}) as Holder
  const holders = values.map(holderOf)
  const keys = Object.keys(holders[0]).filter((key) => holders.every((each) => Object.hasOwn(each, key)))
  const isTaken = (key: string): boolean => holders.some((each) => Object.hasOwn(each, key))
  const set = (key: string, change: (old: unknown) => unknown): void =>
    edit((old) => {
      const next = withKey(holderOf(old), key, change(holderOf(old)[key]))
      return Object.keys(next).length > 0 ? next : undefined
    })
  const add = (): void => {
    let number = 1
    while (isTaken(`name${number}`)) number++
    set(`name${number}`, () => starter(description.of))
  }
  const rename = (key: string) => (to: string) => {
    if (to === key) return undefined
    if (!/^[\p{L}\d_-]+$/u.test(to)) return 'Use letters, digits, "-" and "_".'
    if (isTaken(to)) return `"${to}" is taken.`
    return void edit((old) =>
      Object.fromEntries(Object.entries(holderOf(old)).map(([each, value]) => [each === key ? to : each, value])),
    )
  }
  const counts = holders.map((each) => Object.keys(each).length)
  return (
    <Row {...props} control={<Summary {...props} counts={counts} onAdd={add} />}>
      {keys.length > 0 &&
        keys.map((key, i) => (
          <Item
            key={i}
            name={`${name}.${key}`}
            label={<TextInput label={`Key of ${name}.${key}`} text={key} unset={false} accept={rename(key)} />}
            description={{ ...description.of, required: true }}
            values={holders.map((each) => each[key])}
            edit={(change) => set(key, change)}
            onRemove={() => set(key, () => undefined)}
          />
        ))}
    </Row>
  )
}
