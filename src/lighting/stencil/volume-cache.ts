import type { BufferAttribute, BufferGeometry, Side } from 'three'
import type { Allocation, Heap } from '../../memory/heap.js'
import { createVolumeGeometry } from './volume-geometry.js'

function revisionOf({ attributes, index, drawRange }: BufferGeometry): number {
  const position = attributes.position as BufferAttribute & { data?: BufferAttribute }
  const versions = (position.data ?? position).version + (index?.version ?? 0)
  return versions + (drawRange.start * 3 + Math.min(drawRange.count, 1e6) * 7) * 1024
}

/** The volume geometry that casters with one geometry and side share. It is built when a light first needs it. */
export class SharedVolume {
  users = 0
  private built: BufferGeometry | undefined
  private allocation: Allocation | undefined
  private revision = 0
  private position: unknown
  private index: unknown

  constructor(
    readonly source: BufferGeometry,
    readonly side: Side,
    private readonly heap: Heap,
  ) {}

  get geometry(): BufferGeometry {
    const { source } = this
    const same = this.position === source.attributes.position && this.index === source.index
    return this.built && same && this.revision === revisionOf(source) ? this.built : this.build()
  }

  free(): void {
    this.allocation?.free()
  }

  private build(): BufferGeometry {
    const { source } = this
    this.free()
    const built = (this.built = createVolumeGeometry(source, this.side))
    const buffers = [built.index!, ...Object.values(built.attributes), ...(built.morphAttributes.position ?? [])]
    const bytes = buffers.reduce((sum, { array }) => sum + array.byteLength, 0)
    const name = `${source.name || source.type} shadow volume`
    this.allocation = this.heap.allocate('geometry', name, bytes, () => built.dispose())
    this.revision = revisionOf(source)
    this.position = source.attributes.position
    this.index = source.index
    return built
  }
}

/** Counts the users of each volume, and frees it with the last. */
export class VolumeCache {
  private readonly volumes = new Map<string, SharedVolume>()

  constructor(private readonly heap: Heap) {}

  take(source: BufferGeometry, side: Side): SharedVolume {
    const key = `${source.id} ${side}`
    const volume = this.volumes.get(key) ?? new SharedVolume(source, side, this.heap)
    this.volumes.set(key, volume)
    volume.users++
    return volume
  }

  give(volume: SharedVolume): void {
    if (--volume.users > 0) return
    volume.free()
    this.volumes.delete(`${volume.source.id} ${volume.side}`)
  }
}
