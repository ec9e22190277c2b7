using System;

namespace Surefoot
{
    // The parts of a level file that describe its encounters. Only the game that kind names is filled.

    [Serializable]
    sealed class Encounter
    {
        // The console's.
        public string id = "";
        public string kind = "";
        public Box room = new Box();
        public Rally rally = new Rally();
        public Duel duel = new Duel();
        public Skirmish skirmish = new Skirmish();

        public bool Playable =>
            kind == "rally" ? rally.ball_vx > 0 && rally.height > 0 && rally.returns > 0
            : kind == "duel" ? duel.stack.Length >= 2 && duel.depth <= 16
            : skirmish.length > 0 && skirmish.hero.speed > 0 && skirmish.enemies.Length > 0;

        // The only one that wins it with buttons.
        public string Controller => kind == "rally" ? "fixed-speed" : kind == "duel" ? "table" : "flee-fight-heal";
    }

    [Serializable]
    sealed class Rally
    {
        public int width = 0, height = 0, ball_vx = 0, ball_vy = 0, paddle_reach = 0, paddle_speed = 0, returns = 0;
    }

    [Serializable]
    sealed class Duel
    {
        public int[] stack = { };
        public int margin = 0, depth = 0;
    }

    [Serializable]
    sealed class Skirmish
    {
        public int length = 0, red_line = 0;
        public Fighter hero = new Fighter();
        public Fighter[] enemies = { };
        public HealthPack[] packs = { };
    }

    [Serializable]
    sealed class Fighter
    {
        public int x = 0, health = 0, speed = 0, damage = 0, range = 0;
    }

    [Serializable]
    sealed class HealthPack
    {
        public int x = 0, heal = 0;
    }

    [Serializable]
    sealed class EncounterProof
    {
        public string id = "", verdict = "", controller = "";
        public int ticks = 0, need = 0, trigger = 0;
        public int[] table = { };
    }
}
