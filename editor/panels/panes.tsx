import { useCallback, useState, type ReactElement, type ReactNode } from 'react'
import { Group, Panel, Separator } from 'react-resizable-panels'

interface PanesProps {
  left: ReactNode
  right: ReactNode
  /** Whether the sides are dimmed and take no input. */
  inert: boolean
  children: ReactNode
}

/** A side starts at a share of the width, within limits in pixels. */
const LEFT = { share: 0.175, least: 150, most: 320 }
const RIGHT = { share: 0.225, least: 240, most: 400 }

/** The view, between two panels that can be resized and folded away. */
export function Panes({ left, right, inert, children }: PanesProps): ReactElement {
  // A panel whose first size is under its least would start folded, so the width is needed first.
  const [width, setWidth] = useState<number>()
  const measure = useCallback((box: HTMLElement | null) => void (box && setWidth(box.clientWidth)), [])
  const side = ({ share, least, most }: typeof LEFT, content: ReactNode): ReactElement => (
    <Panel
      defaultSize={Math.min(most, Math.max(least + 1, Math.round(share * width!)))}
      minSize={least}
      collapsible
      groupResizeBehavior="preserve-pixel-size"
    >
      <div className="fl-pane" inert={inert}>
        {content}
      </div>
    </Panel>
  )
  return (
    <div ref={measure} className="fl-column">
      {width !== undefined && (
        <Group className="fl-panes">
          {side(LEFT, left)}
          <Separator className="fl-resizer" aria-label="Width of the outline" />
          <Panel minSize={120}>{children}</Panel>
          <Separator className="fl-resizer" aria-label="Width of the properties" />
          {side(RIGHT, right)}
        </Group>
      )}
    </div>
  )
}
