import { CaretSortIcon } from '@radix-ui/react-icons'
import { useState, type ReactElement, type ReactNode } from 'react'
import type { Fields, PropDescription } from '../../../src/contracts/descriptions.js'
import { fieldOf } from '../../../src/level/descriptions/built-in.js'
import { optionOf, optionsOf } from '../../../src/level/xml/values.js'
import { ListField, RecordField } from './collections.js'
import { Control, isInline } from './controls.js'
import { Row, type RowProps } from './row.js'
import { fits, fromFields, isUnset, labelOf, starter, toFields, withKey, type Holder, type Of } from './values.js'

interface FieldListProps {
  /** The dotted name of what holds them, or nothing for a node's own props. */
  holder?: string
  fields: Fields
  /** Those to show. Default all. */
  keys?: readonly string[]
  values: readonly Holder[]
  edit: (key: string, change: (old: unknown) => unknown) => void
}

/** Whether a field's `when` only adds forms, and no node uses one of those. */
function isPlainIn(field: PropDescription, key: string, values: readonly Holder[]): boolean {
  const forms = optionsOf(field.when!.use)
  return (
    optionsOf(field).every((form) => forms.includes(form)) &&
    values.every((each) => each[key] === undefined || fits(each[key], field))
  )
}

/** A row for each field. One whose `when` holds for only some of the nodes is left out if it then has no one meaning. */
export function FieldList({ holder, fields, keys = Object.keys(fields), values, edit }: FieldListProps): ReactNode {
  return keys.map((key) => {
    const field = fields[key]
    const first = fieldOf(fields, key, values[0])!
    const mixed = field.when && values.some((each) => fieldOf(fields, key, each) !== first)
    if (mixed && !isPlainIn(field, key, values)) return null
    const used = mixed ? field : first
    return (
      <Field
        key={key}
        name={holder ? `${holder}.${key}` : key}
        label={labelOf(key)}
        description={used === field ? field : { about: field.about, default: field.default, ...used }}
        values={values.map((each) => each[key])}
        edit={(change) => edit(key, change)}
      />
    )
  })
}

/** An object, or a plain value that may grow into one: its switch or its shorthand is on the first line. */
function ObjectField(props: RowProps & { object: Of<'object'>; extra?: ReactNode }): ReactElement {
  const { name, description, values, edit, object, extra } = props
  const holders = values.map((value) => toFields(value, object))
  const editField: FieldListProps['edit'] = (key, change) =>
    edit((old) => {
      const fields = toFields(old, object)
      const next = withKey(fields, key, change(fields[key]))
      // The first field to be set brings those that the object cannot do without.
      const needed = Object.entries(object.fields).filter(([each, { required }]) => required && !(each in next))
      return fromFields(
        { ...next, ...Object.fromEntries(needed.map(([each, of]) => [each, starter(of)])) },
        description,
      )
    })
  const hasSwitch = optionOf(description, 'boolean')
  const short = !hasSwitch && object.shorthand && isInline(object.fields[object.shorthand]) && object.shorthand
  const control = hasSwitch ? (
    <Control
      {...props}
      description={{ kind: 'boolean', default: Boolean(description.default) }}
      values={values.map((value) => (value === undefined ? value : value !== false))}
    />
  ) : (
    short && (
      <Control
        name={name}
        description={{ ...object.fields[short], ...(isUnset(values) && { about: undefined, default: undefined }) }}
        values={holders.map((each) => each[short])}
        edit={(change) => editField(short, change)}
      />
    )
  )
  const keys = Object.keys(object.fields).filter((key) => key !== short)
  return (
    <Row
      {...props}
      control={
        <>
          {control}
          {extra}
        </>
      }
    >
      <FieldList holder={name} fields={object.fields} keys={keys} values={holders} edit={editField} />
    </Row>
  )
}

function nameOf(option: PropDescription): string {
  if (option.kind === 'vector') return `${option.size} numbers`
  if (option.kind === 'choice') return option.choices.join(', ')
  const names = { boolean: 'on or off', color: 'colour', path: 'file', record: 'by name', object: 'fields' }
  return option.kind in names ? names[option.kind as keyof typeof names] : option.kind
}

/** Shows the option that the value is, with a menu that turns it into another. */
function EitherField(props: RowProps): ReactElement {
  const { name, description, values, edit } = props
  const options = optionsOf(description)
  const [chosen, choose] = useState<number>()
  const sample = values.find((value) => value !== undefined)
  const found = (value: unknown): number =>
    Math.max(
      0,
      options.findIndex((option) => (value === undefined ? isInline(option) : fits(value, option))),
    )
  const isKept = chosen !== undefined && (sample === undefined || fits(sample, options[chosen]))
  const index = isKept ? chosen : found(sample ?? description.default)
  const option = options[index]
  // Nodes that give the prop in different forms, such as a scale of one number and of three, are edited in one.
  const as = (value: unknown): unknown => (value === undefined || fits(value, option) ? value : starter(option, value))
  const kinds = (
    <span className="fl-mini fl-kinds" title="Give it in another form">
      <CaretSortIcon />
      <select
        aria-label={`Form of ${name}`}
        value={index}
        onChange={({ target }) => {
          const next = Number(target.value)
          choose(next)
          edit((old) => (old === undefined ? old : starter(options[next], old)))
        }}
      >
        {options.map((each, i) => (
          <option key={i} value={i}>
            {nameOf(each)}
          </option>
        ))}
      </select>
    </span>
  )
  const { about, required } = description
  return (
    <Field
      {...props}
      description={{ ...option, about, required, default: as(description.default) }}
      values={values.map(as)}
      edit={(change) => edit((old) => change(as(old)))}
      extra={kinds}
    />
  )
}

/** Whether each plain option is a switch or the shorthand, so that the object's own row can show it. */
function growsInto(object: Of<'object'>, description: PropDescription): boolean {
  const short = object.shorthand ? object.fields[object.shorthand].kind : undefined
  return optionsOf(description).every(
    (option) => option === object || option.kind === 'boolean' || option.kind === short,
  )
}

/** Edits a prop of any kind, from its description alone. `extra` comes after its control. */
function Field(props: RowProps & { extra?: ReactNode }): ReactElement {
  const { description, extra } = props
  if (isInline(description))
    return (
      <Row
        {...props}
        control={
          <>
            <Control {...props} />
            {extra}
          </>
        }
      />
    )
  if (description.kind === 'list') return <ListField {...props} description={description} Item={Field} />
  if (description.kind === 'record') return <RecordField {...props} description={description} Item={Field} />
  const object = optionOf(description, 'object')
  return object && growsInto(object, description) ? (
    <ObjectField {...props} object={object} />
  ) : (
    <EitherField {...props} />
  )
}
