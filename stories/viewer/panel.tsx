import type { CSSProperties, ReactElement, ReactNode } from 'react'

const PANEL: CSSProperties = {
  position: 'absolute',
  top: 12,
  left: 12,
  width: 210,
  maxHeight: 'calc(100% - 48px)',
  display: 'grid',
  gap: 8,
  padding: 12,
  overflow: 'auto',
  borderRadius: 10,
  background: '#0b101cd9',
  color: '#e8ecf5',
  fontSize: 12,
  colorScheme: 'dark',
}
const FIELD: CSSProperties = { width: 140, font: 'inherit' }
const TARGET: CSSProperties = {
  padding: 10,
  border: '1px dashed #ffb454',
  borderRadius: 6,
  color: '#ffd9a3',
  textAlign: 'center',
  cursor: 'pointer',
}
const UNSEEN: CSSProperties = { position: 'absolute', width: 1, height: 1, opacity: 0 }

export function Panel({ onFiles, children }: { onFiles: (files: File[]) => void; children: ReactNode }): ReactElement {
  return (
    <aside style={PANEL}>
      <label style={TARGET}>
        Drop a .x, FBX, glTF or OBJ file with its textures, or choose files
        <input type="file" multiple style={UNSEEN} onChange={({ target }) => onFiles([...(target.files ?? [])])} />
      </label>
      {children}
    </aside>
  )
}

interface ChoiceProps {
  label: string
  options: readonly string[]
  chosen: number
  onChoose: (index: number) => void
}

export function Choice({ label, options, chosen, onChoose }: ChoiceProps): ReactElement {
  return (
    <label style={{ display: 'flex', justifyContent: 'space-between', alignItems: 'center' }}>
      {label}
      <select style={FIELD} value={chosen} onChange={({ target }) => onChoose(target.selectedIndex)}>
        {options.map((option, i) => (
          <option key={i} value={i}>
            {option}
          </option>
        ))}
      </select>
    </label>
  )
}
