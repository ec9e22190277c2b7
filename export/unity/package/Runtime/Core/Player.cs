using System;

namespace Surefoot
{
    /// <summary>
    /// The player that a level was certified for, in pixels and seconds. The fields are
    /// the keys of the <c>[player]</c> table.
    /// </summary>
    [Serializable]
    public sealed partial class Player
    {
        /// <summary>Ticks a second.</summary>
        public int tick_rate = 60;
        /// <summary>The width of the body's box.</summary>
        public double width = 24;
        /// <summary>The height of the body's box.</summary>
        public double height = 32;
        /// <summary>The top speed across.</summary>
        public double run_speed = 300;
        /// <summary>The change of speed on the ground with a direction held. Zero is instant, here and in the next three.</summary>
        public double acceleration;
        /// <summary>The change of speed on the ground with no direction held.</summary>
        public double braking;
        /// <summary>The change of speed in the air with a direction held.</summary>
        public double air_acceleration;
        /// <summary>The change of speed in the air with no direction held.</summary>
        public double air_braking;
        /// <summary>The upward speed at take-off.</summary>
        public double jump_speed = 400;
        /// <summary>The pull while rising.</summary>
        public double gravity = 980;
        /// <summary>The pull while falling. Zero is the same as <see cref="gravity"/>.</summary>
        public double fall_gravity;
        /// <summary>The cap on falling. Zero is none.</summary>
        public double max_fall_speed;
        /// <summary>Multiplies the upward speed when the jump button is let go.</summary>
        public double jump_cut = 1;
        /// <summary>For how long after a ledge a jump still works.</summary>
        public int coyote_ticks;
        /// <summary>How many more jumps there are in the air.</summary>
        public int air_jumps;
        /// <summary>The upward speed after landing on a target. Zero is no bounce.</summary>
        public double bounce_speed;
        /// <summary>The speed on ladders. Zero is half of <see cref="run_speed"/>.</summary>
        public double climb_speed;
        /// <summary>The steepest ground, in degrees.</summary>
        public double max_slope = 45;
        /// <summary>How slopes change the running speed: "horizontal", "along" or "godot".</summary>
        public string slope_speed = "godot";
        /// <summary>Whether a jump gains the vertical part of running on a slope.</summary>
        public bool inherit_slope_speed;
        /// <summary>Whether gravity acts on the tick of the take-off.</summary>
        public bool gravity_on_jump_tick;

        internal Player Copy() => (Player)MemberwiseClone();
    }
}
