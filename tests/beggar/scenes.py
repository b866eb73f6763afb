from tests.support.scenes import Scenes

_scenes = Scenes("beggar-my-neighbour")
GAME, BOARD = _scenes.game, _scenes.board
positions, scene_at, drawn = _scenes.positions, _scenes.scene_at, _scenes.drawn
