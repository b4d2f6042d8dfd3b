import { quoteAll, suggest } from '../../src/formats/near-names.js'
import type { HudContents, HudItem } from './read-hud.js'

type Items = HudContents['items']

/** A whole accessible name, or a pattern for one. */
export type Name = string | RegExp

const PRESSABLE = /^(button|link|checkbox|radio|switch|tab|option|menuitem.*)$/

const isNamed = (item: HudItem, name?: Name): boolean =>
  name === undefined || (typeof name === 'string' ? item.name === name : item.name.search(name) >= 0)

export function findAll(items: Items, role: string, name?: Name): HudItem[] {
  return items
    .filter((item) => item.role === role && isNamed(item, name))
    .map((item) => ({ role, name: item.name, text: item.text, value: item.value, disabled: item.disabled }))
}

function only<Item extends HudItem>(candidates: Item[], role: string, name?: Name): Item {
  const found = candidates.filter((item) => isNamed(item, name))
  if (found.length === 1) return found[0]
  const named = name === undefined ? '' : ` named ${typeof name === 'string' ? `"${name}"` : String(name)}`
  const names = (list: Item[]): string[] => list.map((item) => item.name)
  if (found.length === 0) throw new Error(`The HUD has no ${role}${named}. ${suggest(String(name), names(candidates))}`)
  throw new Error(
    `The HUD has ${found.length} of ${role}${named}: ${quoteAll(names(found))}. Give each its own aria-label.`,
  )
}

export const findOne = (items: Items, role: string, name?: Name): HudItem => only(findAll(items, role), role, name)

/** The index of the one control of that name, provided that a player could press it. */
export function findPressable(items: Items, name: Name): number {
  const controls = items.filter(({ role }) => PRESSABLE.test(role))
  const reachable = controls.filter(({ blocked }) => !blocked)
  const item = only(reachable.some((control) => isNamed(control, name)) ? reachable : controls, 'button', name)
  if (item.disabled) throw new Error(`The HUD's ${item.role} "${item.name}" is disabled, so it cannot be pressed.`)
  if (item.blocked) throw new Error(`The HUD's ${item.role} "${item.name}" is behind a dialog. Close that first.`)
  return items.indexOf(item)
}
