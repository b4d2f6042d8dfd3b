import { expect, test } from 'vitest'
import { play } from './play.js'

test('the player walks', async () => expect(await play()).toBe(60))
