import { use, useEffect, useId, useRef, type ReactElement } from 'react'
import { Color } from 'three'
import type { PropDescription } from '../../../src/contracts/descriptions.js'
import { adviceFor, optionsOf, readValue } from '../../../src/level/xml/values.js'
import { HostContext, type FieldHost, type FieldProps } from './context.js'
import { NumberControl, VectorControl } from './numbers.js'
import { TextInput } from './text-input.js'
import { common, hintOf, isUnset, MIXED, type Of } from './values.js'

function Switch({ name, description, values, edit }: FieldProps): ReactElement {
  const value = common(values, description.default)
  const isUnsure = value === MIXED || (value === undefined && hintOf(description) !== '')
  return (
    <input
      type="checkbox"
      className="fl-check"
      aria-label={name}
      data-unset={isUnset(values) || undefined}
      checked={value === true}
      ref={(input) => void (input && (input.indeterminate = isUnsure))}
      onChange={({ target: { checked } }) => edit(() => checked)}
    />
  )
}

/** One of some names, which may come with on and off. */
function Choice({ name, description, values, edit }: FieldProps): ReactElement {
  const choices = optionsOf(description).flatMap((option): readonly unknown[] =>
    option.kind === 'choice' ? option.choices : [false, true],
  )
  const value = common(values, description.default)
  const canBeNone = !description.required && description.default === undefined
  return (
    <select
      className="fl-select"
      aria-label={name}
      data-unset={isUnset(values) || undefined}
      value={value === MIXED ? 'mixed' : String(choices.indexOf(value))}
      onChange={({ target }) => edit(() => choices[Number(target.value)])}
    >
      {value === MIXED && <option disabled>mixed</option>}
      {(canBeNone || value === undefined) && <option value={-1}>{hintOf(description) || 'none'}</option>}
      {choices.map((choice, i) => (
        <option key={i} value={i}>
          {choice === true ? 'on' : choice === false ? 'off' : String(choice)}
        </option>
      ))}
    </select>
  )
}

/** The props of a text field for a value that is typed as it is in a file. */
function typed({ name, description, values, edit }: FieldProps, spell: (value: never) => string = String) {
  const value = common(values, description.default)
  return {
    label: name,
    text: value === MIXED || value === undefined ? '' : spell(value as never),
    placeholder: value === MIXED ? 'mixed' : hintOf(description),
    unset: isUnset(values),
    accept: (text: string): string | undefined => {
      if (!text.trim()) return description.required ? 'It cannot be empty.' : void edit(() => undefined)
      const read = readValue(text, description)
      return read === undefined ? adviceFor(text.trim(), description, name) : void edit(() => read)
    },
  }
}

function Path(props: FieldProps & { description: Of<'path'> }): ReactElement {
  const files = use(HostContext).files(props.description.file)
  const id = useId()
  const field = typed(props)
  return (
    <>
      <TextInput
        {...field}
        placeholder={field.placeholder || 'none'}
        list={id}
        title={field.text}
        isComplete={(text) => files.includes(text)}
      />
      <datalist id={id}>
        {files.map((file) => (
          <option key={file} value={file} />
        ))}
      </datalist>
    </>
  )
}

function Colour(props: FieldProps): ReactElement {
  const host = use(HostContext)
  const field = typed(props, (value: string | number) =>
    typeof value === 'number' ? `0x${value.toString(16).padStart(6, '0')}` : value,
  )
  const swatch = useRef<HTMLInputElement>(null)
  const picking = useRef<ReturnType<FieldHost['gesture']>>(undefined)
  // React's onChange is every move in the picker. The element's own comes when the picker closes.
  useEffect(() => {
    const input = swatch.current!
    const end = (): void => {
      picking.current?.end()
      picking.current = undefined
    }
    const endings = ['change', 'blur', 'keydown']
    for (const type of endings) input.addEventListener(type, end)
    return () => {
      for (const type of endings) input.removeEventListener(type, end)
      end()
    }
  }, [])
  const colour = new Color(field.text.replace(/^0x/, '#') || 'gray')
  return (
    <>
      <input
        ref={swatch}
        type="color"
        className="fl-swatch"
        aria-label={`Pick ${props.name}`}
        value={`#${colour.getHexString()}`}
        onChange={({ target: { value }, nativeEvent }) => {
          if (nativeEvent.type === 'input') picking.current ??= host.gesture(props.name)
          props.edit(() => value)
        }}
      />
      <TextInput {...field} />
    </>
  )
}

/** Whether a value of this kind fits on one line. The others have rows of their own. */
export function isInline(description: PropDescription): boolean {
  if (description.kind === 'list') return description.of.kind === 'text'
  if (description.kind === 'either')
    return optionsOf(description).every(({ kind }) => kind === 'boolean' || kind === 'choice')
  return description.kind !== 'object' && description.kind !== 'record'
}

const spellWords = (words: string[]): string =>
  words.some((word) => /[\s,]/.test(word)) ? `${words.join('; ')};` : words.join(' ')

/** Edits a value that `isInline`. */
export function Control(props: FieldProps): ReactElement {
  const { description } = props
  switch (description.kind) {
    case 'boolean':
      return <Switch {...props} />
    case 'choice':
    case 'either':
      return <Choice {...props} />
    case 'number':
      return <NumberControl {...props} description={description} />
    case 'vector':
    case 'rotation':
      return <VectorControl {...props} description={description as Of<'vector' | 'rotation'>} />
    case 'color':
      return <Colour {...props} />
    case 'path':
      return <Path {...props} description={description} />
    default:
      return <TextInput {...typed(props, description.kind === 'list' ? spellWords : String)} />
  }
}
