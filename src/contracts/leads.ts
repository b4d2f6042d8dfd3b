import type { Object3D } from 'three'

/** Something that the player controls, or that the camera follows. */
export interface Lead {
  find(): Object3D | null
  /** Whether its controls are switched off for now. */
  idle?(): boolean
}

/** What controls and cameras tell streaming, so that levels load round the action wherever the camera is. */
export class Leads {
  readonly all: Lead[] = []

  /** Returns the function that withdraws it. */
  add(lead: Lead): () => void {
    this.all.push(lead)
    return () => void this.all.splice(this.all.indexOf(lead), 1)
  }
}
