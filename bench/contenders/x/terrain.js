const COLUMNS = 100

/** Lists of numbers, each with how many make one line of text. */
function terrain(triangles) {
  const rows = triangles / 2 / COLUMNS
  const [positions, normals, uvs, faces] = [[], [], [], []]
  for (let row = 0; row <= rows; row++) {
    for (let column = 0; column <= COLUMNS; column++) {
      const slope = Math.cos(column + row)
      positions.push(column, Math.sin(column + row), row)
      normals.push(...[-slope, 1, -slope].map((part) => part / Math.hypot(slope, 1, slope)))
      uvs.push(column / COLUMNS, row / rows)
      const [a, b] = [row, row + 1].map((each) => each * (COLUMNS + 1) + column)
      if (row < rows && column < COLUMNS) faces.push(3, a, b, a + 1, 3, a + 1, b, b + 1)
    }
  }
  const list = (values, width, whole) => [
    { values: [values.length / width], width: 1, whole: true },
    { values, width, whole },
  ]
  const polygons = list(faces, 4, true)
  const children = ['MeshNormals', ...list(normals, 3), ...polygons, '}', 'MeshTextureCoords', ...list(uvs, 2), '}']
  return ['Mesh', ...list(positions, 3), ...polygons, ...children, '}']
}

function toText(item) {
  if (typeof item === 'string') return Buffer.from(item === '}' ? '}\n' : `${item} {\n`)
  const { values, width, whole } = item
  return Buffer.from(values.map((value, i) => value.toFixed(whole ? 0 : 6) + ((i + 1) % width ? ';' : ';,\n')).join(''))
}

function toBinary(item) {
  const code = (value) => Buffer.from(Uint16Array.of(value).buffer)
  const count = ({ length }) => Buffer.from(Uint32Array.of(length).buffer)
  if (item === '}') return code(11)
  if (typeof item === 'string') return Buffer.concat([code(1), count(item), Buffer.from(item), code(10)])
  const values = (item.whole ? Uint32Array : Float32Array).from(item.values)
  return Buffer.concat([code(item.whole ? 6 : 7), count(values), Buffer.from(values.buffer)])
}

/** A .x file of rolling ground with normals and texture coordinates. */
export function writeTerrain(form, triangles) {
  const header = Buffer.from(`xof 0303${form === 'text' ? 'txt' : 'bin'} 0032`)
  return new Uint8Array(Buffer.concat([header, ...terrain(triangles).map(form === 'text' ? toText : toBinary)])).buffer
}
