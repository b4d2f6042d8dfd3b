import type { ArgTypesEnhancer, StrictInputType } from 'storybook/internal/types'

/** Props that no control can give a value. */
const FROM_CODE = /^(ref|children|on[A-Z].*)$/

/** Lists first the props that a story sets or gives a control, and last those that only code can set. */
export const usefulFirst: ArgTypesEnhancer = ({ argTypes, initialArgs }) => {
  const rank = ([name, { control }]: [string, StrictInputType]): number =>
    FROM_CODE.test(name) ? 2 : name in initialArgs || control ? 0 : 1
  return Object.fromEntries(
    Object.entries(argTypes)
      .sort((a, b) => rank(a) - rank(b))
      .map(([name, type]) => [name, FROM_CODE.test(name) ? { ...type, control: false } : type]),
  )
}
