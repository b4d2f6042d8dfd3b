import { testStories } from 'footlight/playwright'

// One screenshot test for each story. `npm run baselines` takes the pictures that they compare with.
testStories()
