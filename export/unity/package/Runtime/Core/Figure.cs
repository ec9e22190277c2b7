namespace Surefoot
{
    /// <summary>A rectangle to draw for an encounter. Its corners are fractions of the room, from its bottom left.</summary>
    public struct Figure
    {
        /// <summary>"ball", "paddle", "number", "hero", "enemy", "pack" or "strike".</summary>
        public readonly string Role;
        /// <summary>The left side.</summary>
        public readonly float X0;
        /// <summary>The bottom.</summary>
        public readonly float Y0;
        /// <summary>The right side.</summary>
        public readonly float X1;
        /// <summary>The top.</summary>
        public readonly float Y1;
        /// <summary>A duel's number, a fighter's health or what a pack heals, or else null.</summary>
        public readonly int? Number;

        // It is cut to the room.
        internal Figure(string role, float x, float y, float halfWidth, float halfHeight, int? number = null)
        {
            Role = role;
            X0 = System.Math.Max(x - halfWidth, 0);
            Y0 = System.Math.Max(y - halfHeight, 0);
            X1 = System.Math.Min(x + halfWidth, 1);
            Y1 = System.Math.Min(y + halfHeight, 1);
            Number = number;
        }
    }
}
