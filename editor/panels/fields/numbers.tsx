import type { ReactElement } from 'react'
import type { PropDescription } from '../../../src/contracts/descriptions.js'
import { adviceFor, readValue } from '../../../src/level/xml/values.js'
import type { FieldProps } from './context.js'
import { TextInput } from './text-input.js'
import { useScrub } from './use-scrub.js'
import {
  clamp,
  common,
  hintOf,
  isUnset,
  MIXED,
  scaleOf,
  shownNumber,
  starter,
  stepOf,
  unitOf,
  type Of,
} from './values.js'

const AXES = ['x', 'y', 'z']

export function NumberControl(props: FieldProps & { description: Of<'number'>; axis?: string }): ReactElement {
  const { name, description, values, edit, axis } = props
  const value = common(values, description.default)
  const scale = scaleOf(description)
  const stepper = (): ((steps: number) => void) => {
    const step = stepOf(description, typeof value === 'number' ? value * scale : 0)
    return (steps) =>
      edit((old) => {
        const moved = (starter(description, old) as number) * scale + steps * step
        return clamp(Number(moved.toFixed(description.integer ? 0 : 4)) / scale, description)
      })
  }
  const accept = (text: string): string | undefined => {
    if (!text.trim() && !description.required) return void edit(() => undefined)
    const typed = readValue(text.replace(/^\s*(-?\d+),(\d{1,2})\s*$/, '$1.$2'), description)
    return typed === undefined ? adviceFor(text, description, name) : void edit(() => typed)
  }
  const unit = unitOf(description)
  return (
    <TextInput
      className="fl-number"
      label={name}
      inputMode="decimal"
      text={typeof value === 'number' ? shownNumber(value * scale) : ''}
      placeholder={value === MIXED ? 'mixed' : hintOf(description)}
      unset={isUnset(values)}
      accept={accept}
      onStep={(steps) => stepper()(steps)}
      onPointerDown={useScrub(name, stepper)}
      before={axis && <i data-axis={axis} />}
      after={unit && (!axis || unit === '°') && <small>{unit}</small>}
    />
  )
}

/** Each number is edited alone, so that many nodes can be given one height and keep their other coordinates. */
export function VectorControl(props: FieldProps & { description: Of<'vector' | 'rotation'> }): ReactElement {
  const { name, description, values, edit } = props
  const isRotation = description.kind === 'rotation'
  const size = 'size' in description ? description.size : 3
  const fallback = description.default as readonly number[] | undefined
  const each = (i: number): Of<'number'> => ({
    ...(description as PropDescription),
    ...(isRotation && { unit: 'rad' }),
    kind: 'number',
    required: true,
    about: undefined,
    default: fallback?.[i],
  })
  return (
    <span className="fl-vector">
      {Array.from({ length: size }, (_, i) => (
        <NumberControl
          key={i}
          name={`${name} ${size === 3 ? AXES[i] : i + 1}`}
          axis={size === 3 ? AXES[i] : undefined}
          description={each(i)}
          values={values.map((value) => (value as unknown[] | undefined)?.[i])}
          edit={(change) =>
            edit((old) => {
              const numbers = starter(description, old) as unknown[]
              return numbers.with(i, change(numbers[i]))
            })
          }
        />
      ))}
    </span>
  )
}
