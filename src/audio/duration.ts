const text = (view: DataView, at: number, length: number): string =>
  at + length > view.byteLength ? '' : String.fromCharCode(...new Uint8Array(view.buffer, at, length))

/** PCM, floats, A-law, µ-law and their extensible form: every block is one sample of each channel. */
const PLAIN_WAV_FORMATS = [1, 3, 6, 7, 0xfffe]

function wavDuration(view: DataView): number {
  let bytesPerSecond = 0
  for (let at = 12; at + 8 <= view.byteLength;) {
    const size = view.getUint32(at + 4, true)
    const id = text(view, at, 4)
    at += 8
    if (id === 'fmt ') {
      const plain = PLAIN_WAV_FORMATS.includes(view.getUint16(at, true))
      bytesPerSecond = plain
        ? view.getUint32(at + 4, true) * view.getUint16(at + 12, true)
        : view.getUint32(at + 8, true)
    }
    // A writer that streams cannot know the size, and declares the largest.
    if (id === 'data') return Math.min(size, view.byteLength - at) / bytesPerSecond
    at += size + (size % 2)
  }
  return NaN
}

const OGG_HEADER_BYTES = 27
/** Opus counts samples at this rate whatever was recorded, in hertz. */
const OPUS_RATE = 48_000

/** Each page says how many samples are complete at its end. */
function oggDuration(view: DataView): number | undefined {
  const packet = OGG_HEADER_BYTES + view.getUint8(26)
  const isOpus = text(view, packet, 8) === 'OpusHead'
  if (!isOpus && text(view, packet + 1, 6) !== 'vorbis') return undefined
  const stream = view.getUint32(14)
  let samples = 0
  for (let at = 0; text(view, at, 4) === 'OggS' && at + OGG_HEADER_BYTES <= view.byteLength;) {
    const table = at + OGG_HEADER_BYTES
    let end = table + view.getUint8(at + 26)
    for (let i = table, last = Math.min(end, view.byteLength); i < last; i++) end += view.getUint8(i)
    if (end > view.byteLength) break
    if (view.getUint32(at + 14) === stream) samples = Math.max(samples, Number(view.getBigInt64(at + 6, true)))
    at = end
  }
  return isOpus
    ? (samples - view.getUint16(packet + 10, true)) / OPUS_RATE
    : samples / view.getUint32(packet + 12, true)
}

/** By a frame's index, in kilobits per second and hertz. */
const MPEG1_BIT_RATES = [0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320]
const MPEG2_BIT_RATES = [0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160]
const MPEG1_SAMPLE_RATES = [44_100, 48_000, 32_000]

interface Mp3Frame {
  bytes: number
  samples: number
  rate: number
  /** Where an encoder's summary would begin, from the start of the frame. */
  summary: number
}

function mp3Frame(view: DataView, at: number): Mp3Frame | undefined {
  if (at + 4 > view.byteLength) return undefined
  const header = view.getUint32(at)
  const version = (header >> 19) & 3
  if (header >>> 21 !== 0x7ff || version === 1 || ((header >> 17) & 3) !== 1) return undefined
  const isMpeg1 = version === 3
  const kilobits = (isMpeg1 ? MPEG1_BIT_RATES : MPEG2_BIT_RATES)[(header >> 12) & 15]
  const rate = MPEG1_SAMPLE_RATES[(header >> 10) & 3] / (isMpeg1 ? 1 : version === 2 ? 2 : 4)
  if (!kilobits || !rate) return undefined
  const samples = isMpeg1 ? 1152 : 576
  const isMono = ((header >> 6) & 3) === 3
  const summary = 4 + (isMpeg1 ? (isMono ? 17 : 32) : isMono ? 9 : 17)
  return { bytes: Math.floor((samples * 125 * kilobits) / rate) + ((header >> 9) & 1), samples, rate, summary }
}

/** The samples that a decoder drops because of a summary frame: its own, and the silence that the encoder added. */
function mp3Silence(view: DataView, start: number, frame: Mp3Frame): number {
  let at = start + frame.summary
  if (!['Xing', 'Info'].includes(text(view, at, 4))) return 0
  const fields = view.getUint32(at + 4)
  at += [4, 4, 100, 4].reduce((sum, bytes, bit) => sum + ((fields >> bit) & 1) * bytes, 8)
  if (!['LAME', 'Lavf', 'Lavc'].includes(text(view, at, 4))) return frame.samples
  const gaps = view.getUint32(at + 20)
  return frame.samples + ((gaps >> 12) & 0xfff) + (gaps & 0xfff)
}

/** Counts the frames, since the bit rate may vary. */
function mp3Duration(view: DataView): number | undefined {
  let at = 0
  while (text(view, at, 3) === 'ID3') at += 10 + [6, 7, 8, 9].reduce((n, i) => n * 128 + view.getUint8(at + i), 0)
  while (at < view.byteLength && view.getUint8(at) === 0) at++
  const first = mp3Frame(view, at)
  if (!first) return undefined
  let samples = -mp3Silence(view, at, first)
  for (let frame: Mp3Frame | undefined = first; frame; frame = mp3Frame(view, (at += frame.bytes))) {
    samples += frame.samples
  }
  return samples / first.rate
}

/** The seconds in a WAV, Ogg or MP3 file, without decoding it. Undefined for any other format. */
export function readDuration(data: ArrayBuffer): number | undefined {
  const view = new DataView(data)
  let seconds: number | undefined = NaN
  try {
    if (text(view, 0, 4) === 'RIFF' && text(view, 8, 4) === 'WAVE') seconds = wavDuration(view)
    else seconds = text(view, 0, 4) === 'OggS' ? oggDuration(view) : mp3Duration(view)
  } catch (error) {
    if (!(error instanceof RangeError)) throw error
  }
  if (seconds === undefined || (seconds > 0 && seconds < Infinity)) return seconds
  throw new Error('it is empty, damaged or cut short. Copy or export it again')
}
