using System;

namespace Surefoot
{
    // The parts of a level file that a shape or a level may do without. Each is there all the same, and empty.

    [Serializable]
    sealed class Effect
    {
        public double jump_speed = 0, run_speed = 0, gravity_scale = 0;
        public int air_jumps = 0;

        public bool Given => jump_speed != 0 || run_speed != 0 || gravity_scale != 0 || air_jumps != 0;
    }

    [Serializable]
    sealed class Motion
    {
        public double period = 0, phase = 0;
        public Waypoint[] path = { };

        public bool Given => period != 0 || path.Length > 0;
    }

    [Serializable]
    sealed class Waypoint
    {
        public double t = 0, x = 0, y = 0;
    }

    [Serializable]
    sealed class Roaming
    {
        // Every figure may be 0, so only one that no file has can tell an empty object.
        public double left = 0, right = 0, speed = -1, waits = 0;

        public bool Given => speed >= 0;
    }

    [Serializable]
    sealed class Health
    {
        public int points = 0;
        public double immunity = 0;
    }

    [Serializable]
    sealed class Fatigue
    {
        public double every = 0, loses = 0;
        public int steps = 0;
    }
}
