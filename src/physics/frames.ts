import { Matrix4, type Object3D } from 'three'
import { Register } from '../memory/register.js'
import { Roster } from '../scene/roster.js'
import { trueMatrix } from '../scene/true-matrix.js'

const IDENTITY = new Matrix4()
const matrix = new Matrix4()

export interface Framed {
  /** The space that it is placed in has moved. */
  frameMoved(): void
}

/** The space that some bodies are placed in: their parent's. Watching it once serves them all. */
export class Frame {
  readonly members = new Set<Framed>()
  readonly toWorld = new Matrix4()
  readonly toLocal = new Matrix4()
  isWorld = true

  constructor(readonly object: Object3D) {
    this.refresh()
  }

  get id(): number {
    return this.object.id
  }

  /** Returns whether it has moved. */
  refresh(): boolean {
    if (trueMatrix(this.object, matrix).equals(this.toWorld)) return false
    this.set(matrix)
    return true
  }

  set(toWorld: Matrix4): void {
    this.toLocal.copy(this.toWorld.copy(toWorld)).invert()
    this.isWorld = toWorld.equals(IDENTITY)
  }
}

export class Frames {
  private readonly byObject = new Register<Frame>()
  private readonly all = new Roster<Frame>()

  join(member: Framed, object: Object3D): Frame {
    const frame = this.byObject.get(object.id) ?? new Frame(object)
    if (frame.members.size === 0) this.byObject.add(frame)
    this.all.add(frame)
    frame.members.add(member)
    return frame
  }

  leave(member: Framed, frame: Frame | null): void {
    if (!frame?.members.delete(member) || frame.members.size > 0) return
    this.byObject.delete(frame)
    this.all.delete(frame)
  }

  refresh(): void {
    const { items } = this.all
    for (let i = 0; i < items.length; i++) {
      if (items[i].refresh()) for (const member of items[i].members) member.frameMoved()
    }
  }
}
