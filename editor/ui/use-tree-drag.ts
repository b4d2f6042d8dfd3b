import { useState, type DragEvent, type HTMLAttributes } from 'react'
import type { TreeId, TreeRow } from './tree-rows.js'

/** Where dragged rows are let go. A null target is the space under the last row: the end of the top level. */
export interface TreeDrop<Id extends TreeId> {
  target: Id | null
  where: 'before' | 'after' | 'inside'
}

export interface TreeDragProps<Id extends TreeId> {
  /** Lets rows be dragged. A row is never dropped in itself. */
  onMove?: (ids: readonly Id[], drop: TreeDrop<Id>) => void
  canDrop?: (ids: readonly Id[], drop: TreeDrop<Id>) => boolean
}

/** The part of a row's height, at its top and bottom, that means beside it. */
const EDGE = 0.28

/** Gives the drag handlers of a row, or with no row those of the space round the rows. */
export function useTreeDrag<Item, Id extends TreeId>(
  { onMove, canDrop }: TreeDragProps<Id>,
  selected: ReadonlySet<Id>,
): (row?: TreeRow<Item, Id>) => HTMLAttributes<HTMLElement> & { 'data-drop'?: string } {
  const [dragged, setDragged] = useState<ReadonlySet<Id>>()
  const [over, setOver] = useState<TreeDrop<Id>>()

  const dropAt = (event: DragEvent, ids: ReadonlySet<Id>, row?: TreeRow<Item, Id>): TreeDrop<Id> | undefined => {
    for (let up = row; up; up = up.parent) if (ids.has(up.id)) return undefined
    const { top, height } = event.currentTarget.getBoundingClientRect()
    const down = (event.clientY - top) / height
    // Under an open branch comes its first child, so a line there would not mean "after".
    const beside = down < 0.5 || row?.open ? 'before' : 'after'
    const atEdge = down < EDGE || (down > 1 - EDGE && !row?.open)
    const choices: TreeDrop<Id>['where'][] = !row ? ['inside'] : atEdge ? [beside] : ['inside', beside]
    const drops = choices.map((where) => ({ target: row?.id ?? null, where }))
    return drops.find((drop) => canDrop?.([...ids], drop) ?? true)
  }
  const end = (): void => {
    setDragged(undefined)
    setOver(undefined)
  }

  return (row) => {
    if (!onMove) return {}
    const hover = (event: DragEvent): void => {
      if (!dragged) return
      event.stopPropagation()
      const drop = dropAt(event, dragged, row)
      if (drop) event.preventDefault()
      if (drop?.target !== over?.target || drop?.where !== over?.where) setOver(drop)
    }
    return {
      draggable: !!row,
      'data-drop': row && over?.target === row.id ? over.where : undefined,
      onDragStart: (event) => {
        if (!row) return
        event.dataTransfer.effectAllowed = 'move'
        event.dataTransfer.setData('application/x-footlight-rows', '')
        setDragged(selected.has(row.id) ? selected : new Set([row.id]))
      },
      onDragEnter: hover,
      onDragOver: hover,
      onDragEnd: end,
      onDrop: (event) => {
        if (!dragged) return
        event.preventDefault()
        event.stopPropagation()
        const drop = dropAt(event, dragged, row)
        end()
        if (drop) onMove([...dragged], drop)
      },
    }
  }
}
