import { createContext } from 'react'

export type Props = Record<string, unknown>

/** React's priority for a discrete event. Every update gets it, so that one flush commits them all. */
const DISCRETE = 2
const RENAMED: Record<string, string> = {
  className: 'class',
  htmlFor: 'for',
  defaultValue: 'value',
  defaultChecked: 'checked',
}
const NOT_ATTRIBUTES = /^(children|ref|on[A-Z].*)$/

const nothing = (): void => {}
const no = (): boolean => false
const none = (): null => null

function setStyle({ style }: HTMLElement, before: Props = {}, after: Props = {}): void {
  for (const key of Object.keys({ ...before, ...after })) {
    if (before?.[key] === after?.[key]) continue
    const name = key.startsWith('--') ? key : key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)
    const value = after?.[key]
    if (typeof value === 'string' || typeof value === 'number') style.setProperty(name, String(value))
    else style.removeProperty(name)
  }
}

function setProps(element: HTMLElement, before: Props, after: Props): void {
  for (const key of Object.keys({ ...before, ...after })) {
    const value = after[key]
    if (value === before[key] || NOT_ATTRIBUTES.test(key)) continue
    const name = RENAMED[key] ?? key.toLowerCase()
    if (key === 'style') setStyle(element, before.style as Props, value as Props)
    else if (key === 'dangerouslySetInnerHTML') element.innerHTML = (value as { __html?: string })?.__html ?? ''
    else if (typeof value === 'boolean' && !/^(aria|data)-/.test(key)) element.toggleAttribute(name, value)
    else if (/^(string|number|boolean)$/.test(typeof value)) element.setAttribute(name, `${value as string}`)
    else element.removeAttribute(name)
  }
}

/**
 * Teaches React's reconciler to build a linkedom tree. react-dom cannot: it reads the global `window` on every update,
 * and a test's other libraries would take that global for a browser.
 */
export function createHostConfig(page: Document, propsOf: WeakMap<Node, Props>): object {
  const append = (parent: Node, child: Node): void => void parent.appendChild(child)
  const insert = (parent: Node, child: Node, before: Node): void => void parent.insertBefore(child, before)
  const remove = (parent: Node, child: Node): void => void parent.removeChild(child)
  const update = (element: HTMLElement, _type: string, before: Props, after: Props): void => {
    setProps(element, before, after)
    propsOf.set(element, after)
  }
  const context = {}
  return {
    supportsMutation: true,
    supportsMicrotasks: true,
    isPrimaryRenderer: true,
    noTimeout: -1,
    scheduleTimeout: setTimeout,
    cancelTimeout: clearTimeout,
    scheduleMicrotask: queueMicrotask,
    createInstance(type: string, props: Props): HTMLElement {
      const element = page.createElement(type)
      update(element, type, {}, props)
      return element
    },
    createTextInstance: (text: string) => page.createTextNode(text),
    commitUpdate: update,
    commitTextUpdate: (node: Text, _before: string, text: string) => void (node.data = text),
    appendInitialChild: append,
    appendChild: append,
    appendChildToContainer: append,
    insertBefore: insert,
    insertInContainerBefore: insert,
    removeChild: remove,
    removeChildFromContainer: remove,
    clearContainer: (container: Element) => container.replaceChildren(),
    hideInstance: (element: HTMLElement) => element.style.setProperty('display', 'none'),
    unhideInstance: (element: HTMLElement, { style }: Props) =>
      setStyle(element, { display: {} }, { display: (style as Props | undefined)?.display }),
    hideTextInstance: (node: Text) => void (node.data = ''),
    unhideTextInstance: (node: Text, text: string) => void (node.data = text),
    getPublicInstance: (node: Node) => node,
    getRootHostContext: () => context,
    getChildHostContext: () => context,
    getCurrentUpdatePriority: () => DISCRETE,
    resolveUpdatePriority: () => DISCRETE,
    setCurrentUpdatePriority: nothing,
    resolveEventType: none,
    resolveEventTimeStamp: () => -1.1,
    trackSchedulerEvent: nothing,
    shouldAttemptEagerTransition: no,
    shouldSetTextContent: no,
    finalizeInitialChildren: no,
    prepareForCommit: none,
    resetAfterCommit: nothing,
    preparePortalMount: nothing,
    detachDeletedInstance: nothing,
    maySuspendCommit: no,
    maySuspendCommitOnUpdate: no,
    maySuspendCommitInSyncRender: no,
    startSuspendingCommit: nothing,
    waitForCommitToBeReady: none,
    resetFormInstance: nothing,
    NotPendingTransition: null,
    HostTransitionContext: createContext(null),
  }
}
