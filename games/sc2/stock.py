"""What is known of the stock packages without having them."""

from pathlib import Path

from envlight.support.files import find_ignoring_case

CORE = "Mods/Core.SC2Mod"
DEFAULT_LIGHT = "DefaultLight"

BUILT_IN = b"""<Catalog>
  <SLightInfo AmbientColor="0.156863,0.003922,0.003922" TimeOfDay="0" OperatorHDR="1">
    <Param index="HDRExposure" value="2.35"/>
    <Param index="HDRDiffuseMultiplier" value="1"/>
    <Param index="TerrainHDRDiffuse" value="1"/>
    <DirectionalLight index="Key" Color="1,1,1" ColorMultiplier="0.8" Direction="-0.56,0.49,-0.66"/>
    <DirectionalLight index="Fill" Color="0.992157,0.921569,0.666667" ColorMultiplier="0.7"
                      Direction="0.771629,-0.243442,-0.587644"/>
    <DirectionalLight index="Back" Color="0,0,0" ColorMultiplier="0.7" Direction="0.771629,-0.243442,-0.587644"/>
  </SLightInfo>
  <CLight id="default" TimePerDay="24:00:00" TimeStart="06:00:00" TimePerLoop="05"><ToDInfoArray/></CLight>
  <CLight id="DefaultLight">
    <ToDInfoArray AmbientColor="0.454902,0.509804,0.454902">
      <Param index="HDRExposure" value="1.6"/>
      <Param index="TerrainHDRDiffuse" value="0.9"/>
      <DirectionalLight index="Key" Color="1,0.992157,0.901961" ColorMultiplier="1.02"
                        Direction="0.412953,-0.598833,-0.686199"/>
      <DirectionalLight index="Fill" Color="0.403922,0.458824,0.792157" ColorMultiplier="0.73"
                        Direction="0.939778,-0.328921,-0.092892"/>
      <DirectionalLight index="Back" Color="0.137255,0.392157,0.694118" ColorMultiplier="1.06"
                        Direction="0.910194,0.309146,0.275637"/>
    </ToDInfoArray>
  </CLight>
</Catalog>"""
"""The values of the core package that every light starts from, so that a catalog works by itself."""

_GAMES = ("Liberty", "Swarm", "Void")
_LOADS_FIRST = {
    CORE: (),
    "Mods/Liberty.SC2Mod": (),
    "Mods/Swarm.SC2Mod": ("Mods/Liberty.SC2Mod",),
    "Mods/Void.SC2Mod": ("Mods/Swarm.SC2Mod",),
    "Campaigns/Liberty.SC2Campaign": ("Mods/Liberty.SC2Mod",),
    "Campaigns/Swarm.SC2Campaign": ("Campaigns/Liberty.SC2Campaign", "Mods/Swarm.SC2Mod"),
    "Campaigns/Void.SC2Campaign": ("Campaigns/Swarm.SC2Campaign", "Mods/Void.SC2Mod"),
    "Mods/NovaStoryAssets.SC2Mod": ("Campaigns/Void.SC2Campaign",),
    "Mods/StarCoop/StarCoop.SC2Mod": ("Campaigns/Void.SC2Campaign",),
    **{f"Mods/{game}Multi.SC2Mod": (f"Mods/{game}.SC2Mod",) for game in _GAMES},
    **{f"Campaigns/{game}Story.SC2Campaign": (f"Campaigns/{game}.SC2Campaign",) for game in _GAMES},
}
CHAINS = {package.casefold(): first for package, first in _LOADS_FIRST.items()}
"""The dependencies of the main packages, which come without a list of their own."""
EVERYTHING = "Mods/NovaStoryAssets.SC2Mod"
"""Its chain has every campaign and the mods under them."""

_REDIRECTS = {
    "IceWorldEx2": "IceWorld",
    "IceWorldEx2_Fortress": "IceWorld",
    "DefendersCity": "KorhalCityEx2",
    "XelNagaCavern": "XelNaga_Caverns",
}


def light_of_terrain(terrain_id: str) -> str:
    """The light that a stock terrain names."""
    return _REDIRECTS.get(terrain_id, terrain_id.removesuffix("Ex1"))


def is_part_of(path: Path, package: str) -> bool:
    """Whether `path` is, by its name, the package or one of its catalogs. The maps inside a campaign are not."""
    spelt = path.absolute().as_posix().casefold()
    return spelt.endswith(f"/{package.casefold()}") or f"/{package.casefold()}/base.sc2data/" in spelt


def package_of(path: Path) -> str | None:
    return next((package for package in CHAINS if is_part_of(path, package)), None)


def is_game_data(folder: Path) -> bool:
    return any(find_ignoring_case(folder, package) for package in (CORE, "Mods/Liberty.SC2Mod"))
