import { useImperativeHandle, useRef, type Ref } from 'react'
import { useEngine } from '../../hooks/use-engine.js'
import { useLifetime } from '../../hooks/use-lifetime.js'
import { Profiler } from '../../src/diagnostics/profiler.js'
import { saveReport } from '../../src/diagnostics/report/save-report.js'
import { Attachments } from '../../src/diagnostics/sinks/attachments.js'
import { errorBoxSink } from '../../src/diagnostics/sinks/error-box.js'
import { fileSink, type FileSink } from '../../src/diagnostics/sinks/file-sink.js'
import { titleSink } from '../../src/diagnostics/sinks/title-sink.js'
import { describe } from '../../src/formats/describe.js'
import type { Engine } from '../../src/kernel/engine.js'
import { LEVELS, type LogLevel } from '../../src/kernel/log.js'

export interface LoggingHandle {
  /** In a browser, offers the log `file` as a download. */
  downloadLog(): void
  /** Writes a report in Node, or offers it as a download. Default `footlight-report.html`. */
  saveReport(path?: string): void
}

export interface LoggingProps {
  /** Shows errors, or all from a given level up, in a box over the game. Default false. */
  errorBox?: boolean | LogLevel
  /** Shows the latest error, or the latest entry from a given level up, in the page's title. Default false. */
  title?: boolean | LogLevel
  /** A file that the log is appended to in Node, or the name of its download in a browser. Default none. */
  file?: string
  /** The lowest level that goes to the file. Default `debug`. */
  fileLevel?: LogLevel
  /** Measures frames, for reports and the browser's performance panel. Default false. */
  profile?: boolean
  ref?: Ref<LoggingHandle>
}

const nothing = (): void => {}

function readLevel({ log }: Engine, prop: string, value: unknown, usual: LogLevel): LogLevel {
  const level = LEVELS.find((each) => each === value)
  if (!level && value !== true) {
    log.once('error', `<Logging> has ${prop} ${describe(value)}. Give "debug", "info", "warn" or "error".`)
  }
  return level ?? usual
}

function frameOf({ renderer }: Engine): HTMLElement | undefined {
  const parent = renderer?.domElement.parentElement
  return parent?.closest<HTMLElement>('[data-footlight]') ?? parent ?? undefined
}

/** Sends the game's log to more places than the console, and measures its frames. Put it anywhere in a `<Game>`. */
export function Logging({ errorBox, title, file, fileLevel = 'debug', profile, ref }: LoggingProps): null {
  const engine = useEngine()
  const attachments = engine.system(Attachments)
  const logFile = useRef<{ path: string; sink: FileSink }>(undefined)
  const { loop, log } = engine

  // A scene that throws is unmounted, with this in it, just before its error is logged. So the box and the file listen
  // until the commit has ended.
  useLifetime(() => {
    if (!errorBox) return nothing
    const sink = errorBoxSink(frameOf(engine))
    const remove = attachments.attach('box', sink, readLevel(engine, 'errorBox', errorBox, 'error'))
    return () => {
      sink.clear()
      loop.defer(() => {
        remove()
        if (engine.disposed) sink.clear()
      })
    }
  }, [engine, errorBox])

  useLifetime(() => {
    if (!title) return nothing
    const sink = titleSink()
    const remove = attachments.attach('title', sink, readLevel(engine, 'title', title, 'error'))
    return () => {
      remove()
      sink.clear()
    }
  }, [engine, title])

  useLifetime(() => {
    if (file === undefined) return nothing
    try {
      if (logFile.current?.path !== file) logFile.current = { path: file, sink: fileSink(file) }
    } catch (error) {
      log.error('<Logging> has a bad file', error)
      return nothing
    }
    const level = readLevel(engine, 'fileLevel', fileLevel, 'debug')
    const remove = attachments.attach(`file ${file}`, logFile.current.sink, level)
    return () => loop.defer(remove)
  }, [engine, file, fileLevel])

  useLifetime(() => (profile ? engine.system(Profiler).start() : nothing), [engine, profile])

  useImperativeHandle(
    ref,
    () => ({
      downloadLog() {
        if (logFile.current) logFile.current.sink.download()
        else log.error('downloadLog() has no log to give. Add file="game.log" to <Logging>.')
      },
      saveReport: (path) => saveReport(engine, path),
    }),
    [engine, log],
  )
  return null
}
