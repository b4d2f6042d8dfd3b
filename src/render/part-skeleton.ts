import { Skeleton, type DataTexture, type WebGLRenderer } from 'three'
import type { LazyPose } from '../contracts/animation.js'

/** What three keeps of a texture that it has uploaded. */
interface Uploaded {
  __webglTexture?: WebGLTexture
  __version?: number
}

/** The skeleton of an actor's model. It is uploaded once for each pose, however many shadow faces draw it. */
export class PartSkeleton extends Skeleton {
  lazyPose: LazyPose | null = null
  renderer: WebGLRenderer | null = null
  private uploadedPose = -1

  override update(): void {
    const { lazyPose, boneTexture } = this
    lazyPose?.pose()
    if (lazyPose?.poses === this.uploadedPose) return
    this.uploadedPose = lazyPose?.poses ?? -1
    this.boneTexture = null
    super.update()
    this.boneTexture = boneTexture
    if (boneTexture && !this.upload(boneTexture)) boneTexture.needsUpdate = true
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
