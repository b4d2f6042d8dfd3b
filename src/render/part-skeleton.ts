import { Skeleton, type Bone, type DataTexture, type WebGLRenderer } from 'three'
import type { LazyPose } from '../contracts/animation.js'

/** What three keeps of a texture that it has uploaded. */
interface Uploaded {
  __webglTexture?: WebGLTexture
  __version?: number
}

/** The skeleton of an actor's model. It is uploaded once for each pose, however many shadow faces draw it. */
export class PartSkeleton extends Skeleton {
  lazyPose: LazyPose | null = null
  owner: { hold(): void } | null = null
  renderer: WebGLRenderer | null = null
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
    if (!lazyPose) return super.update()
    this.multiply()
    if (boneTexture && !this.upload(boneTexture)) boneTexture.needsUpdate = true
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

  /** three sets every parameter of a texture again with each upload, which for a crowd costs more than posing it. */
  private upload(texture: DataTexture): boolean {
    const { renderer } = this
    if (!renderer) return false
    const { __webglTexture: handle, __version: version } = renderer.properties.get(texture) as Uploaded
    if (!handle || version !== texture.version) return false
    const { state } = renderer
    const gl = renderer.getContext()
    const { width } = texture.image
    // The last unit, so that no material loses a map between two of its draws.
    const unit = gl.TEXTURE0 + renderer.capabilities.maxTextures - 1
    state.activeTexture(unit)
    state.bindTexture(gl.TEXTURE_2D, handle)
    state.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, false)
    state.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, false)
    const rows = Math.ceil((this.bones.length * 4) / width)
    gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, width, rows, gl.RGBA, gl.FLOAT, this.boneMatrices)
    return true
  }
}
