/** A canvas that fills the host, one pixel to a pixel. */
export function createCanvas(host) {
  const canvas = document.createElement('canvas')
  canvas.width = host.clientWidth
  canvas.height = host.clientHeight
  return host.appendChild(canvas)
}
