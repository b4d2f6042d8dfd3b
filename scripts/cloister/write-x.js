import { mergeVertices } from 'three/addons/utils/BufferGeometryUtils.js'

const short = (number) => String(Number(number.toFixed(3)))
const list = (rows) => `${rows.length};\n${rows.join(',')};`

/** Rows of an attribute, each number times its sign. */
const rowsOf = (attribute, signs) =>
  Array.from({ length: attribute.count }, (_, i) =>
    signs.map((sign, k) => `${short(attribute.getComponent(i, k) * sign)};`).join(''),
  )

function writeMaterial({ name, color = [1, 1, 1], glow = [0, 0, 0], texture }) {
  const maps = texture ? `TextureFilename { "${texture}.jpg"; }\nNormalmapFilename { "${texture}-normal.jpg"; }\n` : ''
  return `Material ${name} {\n${color.join(';')};1;;0;0;0;0;;${glow.join(';')};;\n${maps}}`
}

/** DirectX is left-handed, winds faces clockwise, and counts v from the top. */
function writeMesh([material, whole]) {
  const { attributes, index } = mergeVertices(whole, 1e-3)
  const faces = Array.from(
    { length: index.count / 3 },
    (_, i) => `3;${[0, 2, 1].map((k) => index.getX(i * 3 + k)).join()};`,
  )
  return [
    `Mesh ${material.name}Part {`,
    list(rowsOf(attributes.position, [1, 1, -1])),
    list(faces),
    `MeshNormals {\n${list(rowsOf(attributes.normal, [1, 1, -1]))}\n${list(faces)}\n}`,
    `MeshTextureCoords {\n${list(rowsOf(attributes.uv, [1, -1]))}\n}`,
    `MeshMaterialList {\n1;${faces.length};\n${faces.map(() => 0).join()};\n${writeMaterial(material)}\n}`,
    '}',
  ].join('\n')
}

/** A text .x file from pairs of a material and a geometry. */
export const writeX = (parts) => `xof 0303txt 0032\n${parts.map(writeMesh).join('\n')}\n`
