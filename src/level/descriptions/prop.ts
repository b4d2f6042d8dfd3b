import type {
  ComponentDescription,
  Fields,
  FieldsOf,
  FileType,
  Measure,
  PropDescription,
} from '../../contracts/descriptions.js'

/** The kinds of value that a file can give a prop. */
export const prop = {
  boolean: (): PropDescription => ({ kind: 'boolean' }),
  text: (): PropDescription => ({ kind: 'text' }),
  /** A CSS colour or a hex number. */
  color: (): PropDescription => ({ kind: 'color' }),
  number: (measure?: Measure): PropDescription => ({ kind: 'number', ...measure }),
  /** Degrees in a file, and radians in the prop and in these limits. */
  angle: (limits?: Pick<Measure, 'min' | 'max'>): PropDescription => ({ kind: 'number', unit: 'rad', ...limits }),
  /** An array of `size` numbers. Default 3. */
  vector: (measure?: Measure & { size?: number }): PropDescription => ({ kind: 'vector', size: 3, ...measure }),
  /** Three angles, which their order may follow. */
  rotation: (): PropDescription => ({ kind: 'rotation' }),
  choice: (...choices: string[]): PropDescription => ({ kind: 'choice', choices }),
  /** Relative to the level in a file, and a URL in the prop. */
  path: (file: FileType = 'other'): PropDescription => ({ kind: 'path', file }),
  list: (of: PropDescription, length?: number): PropDescription => ({ kind: 'list', of, length }),
  /** Written with dotted attributes. `shorthand` is the field that an undotted one beside them sets. */
  object: (fields: Fields, shorthand?: string): PropDescription => ({ kind: 'object', fields, shorthand }),
  /** An object with any keys. */
  record: (of: PropDescription): PropDescription => ({ kind: 'record', of }),
  /** The first of these that fits. */
  either: (...options: PropDescription[]): PropDescription => ({ kind: 'either', options }),
  /** An element without it is left out. */
  required: (description: PropDescription): PropDescription => ({ ...description, required: true }),
  /** Gives the editor a line of help, and the value that the component uses without the prop. */
  explained: (description: PropDescription, help: Pick<PropDescription, 'about' | 'default'>): PropDescription => ({
    ...description,
    ...help,
  }),
}

/** Describes a component for level files. Given the type of its props, it does not compile until all that are data are described. */
export function describeComponent<Props = Record<string, unknown>, Except extends keyof Props = never>(
  props: NoInfer<FieldsOf<Props, Except>>,
  options?: Pick<ComponentDescription, 'children' | 'about'>,
): ComponentDescription & { readonly props: FieldsOf<Props, Except> } {
  return { props, ...options }
}
