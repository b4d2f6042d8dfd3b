import { useEffect, useLayoutEffect, useRef, useState, type ReactElement, type ReactNode } from 'react'
import { TimeControls, type Clock } from './time-controls.js'

interface StoryFrameProps {
  keys?: string
  inDocs: boolean
  children: ReactNode
}

/** Gives a story the whole frame, with time controls and its keys on top. */
export function StoryFrame({ keys, inDocs, children }: StoryFrameProps): ReactElement {
  const frame = useRef<HTMLDivElement>(null)
  const [engines, setEngines] = useState<Clock[]>([])
  const [onScreen, setOnScreen] = useState(false)

  useLayoutEffect(() => {
    const element = frame.current
    const onEngine = (event: Event): void => {
      const engine = (event as CustomEvent<Clock>).detail
      setEngines((known) => [...known.filter((other) => other !== engine && !other.disposed), engine])
    }
    element?.addEventListener('footlight:engine', onEngine)
    return () => element?.removeEventListener('footlight:engine', onEngine)
  }, [])

  // A browser keeps about 16 WebGL contexts, so a docs page runs only the stories in view.
  useEffect(() => {
    if (!inDocs || !frame.current) return undefined
    const observer = new IntersectionObserver((changes) => setOnScreen(changes[changes.length - 1].isIntersecting))
    observer.observe(frame.current)
    return () => observer.disconnect()
  }, [inDocs])

  return (
    <div ref={frame} className={inDocs ? 'story-frame in-docs sb-unstyled' : 'story-frame'}>
      {(onScreen || !inDocs) && children}
      <div className="story-chrome" data-footlight-chrome>
        {keys && <p className="story-keys">{keys}</p>}
        <TimeControls engines={engines} />
      </div>
    </div>
  )
}
