/** What a path names, which decides how `footlight check` reads it. `other` only has to exist. */
export type FileType = 'model' | 'image' | 'sound' | 'graph' | 'navmesh' | 'lightmap' | 'level' | 'world' | 'other'

/** As the JSX takes it. A file gives `rad` and `rad/s` in degrees. */
export type Unit = 'm' | 's' | 'rad' | 'rad/s' | 'deg' | 'm/s' | 'm/s²' | '1/s' | 'kg' | (string & {})

/** Limits are inclusive, and in the unit. */
export interface Measure {
  readonly unit?: Unit
  readonly min?: number
  readonly max?: number
  readonly integer?: boolean
}

export type Fields = Readonly<Record<string, PropDescription>>

type Kind =
  | { readonly kind: 'boolean' | 'text' | 'color' | 'rotation' }
  | ({ readonly kind: 'number' } & Measure)
  | ({ readonly kind: 'vector'; readonly size: number } & Measure)
  | { readonly kind: 'choice'; readonly choices: readonly string[] }
  | { readonly kind: 'path'; readonly file: FileType }
  | { readonly kind: 'list'; readonly of: PropDescription; readonly length?: number }
  /** `shorthand` is the field that a plain value beside dotted ones sets, as `shape` in `body="box" body.mass="2"`. */
  | { readonly kind: 'object'; readonly fields: Fields; readonly shorthand?: string }
  | { readonly kind: 'record'; readonly of: PropDescription }
  /** A value is read as the first option that fits. */
  | { readonly kind: 'either'; readonly options: readonly PropDescription[] }

/** One prop that a file can hold, as plain data. */
export type PropDescription = Kind & {
  readonly required?: boolean
  /** What the component does without the prop, as the JSX takes it. The editor shows it; a reader never fills it in. */
  readonly default?: unknown
  /** A line of help, for the editor. */
  readonly about?: string
  /** Another description, which holds while a sibling prop has a certain value. */
  readonly when?: { readonly prop: string; readonly is: string; readonly use: PropDescription }
}

export interface ComponentDescription {
  readonly props: Fields
  /** Whether it may hold other components. Default true. */
  readonly children?: boolean
  /** A line of help, for the editor. */
  readonly about?: string
}

/** By the name of the element. */
export type ComponentDescriptions = Readonly<Record<string, ComponentDescription>>

/** The props that are data: all but `ref`, `children`, handlers and other functions. */
export type DataKey<Props> = {
  [Key in keyof Props & string]-?: Key extends 'ref' | 'key' | 'children'
    ? never
    : NonNullable<Props[Key]> extends (...args: never) => unknown
      ? never
      : Key
}[keyof Props & string]

/** A description for every data prop, but for those in `Except`. */
export type FieldsOf<Props, Except extends keyof Props = never> = {
  readonly [Key in Exclude<DataKey<Props>, Except>]: PropDescription
}
