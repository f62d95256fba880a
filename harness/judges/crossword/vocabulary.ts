/**
 * The words of generated cases. None is part of another, or a word that a skip message or a heading would use,
 * so a word in a program's output can only mean itself. Any change here changes every generated case.
 */
export const VOCABULARY: readonly string[] = `
  acorn almond anchor ankle apricot apron attic autumn avocado badger bagel balloon bamboo banana banjo
  barley basket beaver bicycle biscuit blanket blossom bonnet bottle bridge bronze broom bubble bucket
  buffalo butter cabbage cabin cactus camel candle canoe canyon captain carpet carrot castle cellar chalk
  cheese cherry chimney cinnamon circus cliff cloud clover coconut coffee comet compass copper cotton cousin
  coyote crayon cricket crystal cupcake curtain cushion daisy desert diamond dinner doctor dolphin donkey
  dragon drum eagle elbow elephant emerald engine fabric falcon farmer feather fence ferry fiddle flamingo
  flute forest fossil fountain fox frog galaxy garden garlic gazelle ginger giraffe glacier glove goat goose
  gorilla granite grape guitar gym hammer hamster harvest hazel hedgehog helmet heron hockey honey hornet
  horse husky igloo insect island ivory ivy jacket jaguar jam jasmine jelly jewel jigsaw journey jug juice
  jungle kangaroo kayak kettle kitchen kitten kiwi koala ladder lagoon lantern lemon leopard library lizard
  llama lobster lunch magnet mango maple marble meadow melon mirror mitten monkey moose mountain muffin
  museum mushroom mustard napkin nectar needle nephew noodle nutmeg oak oasis ocean octopus olive onion
  orange orchard ostrich otter oven owl oxygen oyster paddle pancake panda parrot parsley peach peanut
  pebble pelican pencil penguin pepper piano pickle picnic pigeon pillow pirate planet plum pocket pony
  potato pretzel puddle pumpkin puppy pyramid quail quartz queen quilt rabbit raccoon radish raisin raven
  rhubarb ribbon river robin rocket saddle sailor salad salmon sandwich sausage scarf shadow sheep shovel
  shrimp silver skunk sleigh snail spider spinach sponge spoon squirrel statue sugar summer sunflower swan
  sweater teapot temple thimble thunder ticket tiger toast tomato tornado towel tractor trumpet tulip tunnel
  turkey turnip turtle umbrella uncle unicorn valley vanilla velvet village vinegar violin volcano voyage
  vulture waffle wagon walnut walrus wax weasel whale wheat whistle willow winter wizard wolf yacht yolk
  yogurt zebra zipper zoo blueberry chocolate crocodile pineapple telescope waterfall
`
  .trim()
  .split(/\s+/);
