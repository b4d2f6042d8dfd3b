import { Skeleton, type Bone, type WebGLRenderer } from 'three'
import type { LazyPose } from '../contracts/animation.js'
import { SheetPlace, type BoneSheet } from './bone-sheet.js'
import { uploadMatrices } from './upload-matrices.js'

/**
 * The skeleton of an actor's model. It is on the sheet until a draw that cannot read that makes three give it a texture of its own.
 * That is uploaded once for each pose, however many shadow faces draw it.
 */
export class PartSkeleton extends Skeleton {
  lazyPose: LazyPose | null = null
  owner: { hold(): void } | null = null
  renderer: WebGLRenderer | null = null
  sheet: BoneSheet | null = null
  readonly place = new SheetPlace()
  private uploadedPose = -1
  /** The bones' world matrices. Reaching each through its bone is two more cache misses. */
  private readonly worlds = this.bones.map((bone) => bone.matrixWorld.elements)

  override getBoneByName(name: string): Bone | undefined {
    const bone = super.getBoneByName(name)
    if (bone) this.owner?.hold()
    return bone
  }

  override update(): void {
    const { lazyPose, boneTexture } = this
    lazyPose?.pose()
    if (lazyPose?.poses === this.uploadedPose) return
    this.uploadedPose = lazyPose?.poses ?? -1
    if (lazyPose) this.multiply()
    else super.update()
    if (!boneTexture) this.sheet?.write(this.place, this.boneMatrices!)
    else if (lazyPose) uploadMatrices(this.renderer, boneTexture, this.bones.length)
  }

  private multiply(): void {
    const { worlds, boneInverses } = this
    const out = this.boneMatrices!
    for (let bone = 0; bone < worlds.length; bone++) {
      const a = worlds[bone]
      const b = boneInverses[bone].elements
      for (let i = 0, at = bone * 16; i < 16; i += 4, at += 4) {
        const x = b[i]
        const y = b[i + 1]
        const z = b[i + 2]
        const w = b[i + 3]
        out[at] = a[0] * x + a[4] * y + a[8] * z + a[12] * w
        out[at + 1] = a[1] * x + a[5] * y + a[9] * z + a[13] * w
        out[at + 2] = a[2] * x + a[6] * y + a[10] * z + a[14] * w
        out[at + 3] = w
      }
    }
  }
}
