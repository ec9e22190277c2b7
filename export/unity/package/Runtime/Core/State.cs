namespace Surefoot
{
    // The body at the end of a tick.
    struct State
    {
        public const int Airborne = -1;

        public long X, Y, VX, VY;
        // The index of the ground under the feet, or Airborne.
        public int Piece;
        // One more than the index of the moving platform under the feet, or 0. A rider's Piece is Airborne.
        public int Riding;
        // Landing fills the first two counters. The timers are for any move, and last through a landing.
        public int Coyote, AirJumps, FirstTimer, SecondTimer;
        public bool JumpHeld, Climbing;
        // The actions that had the last word on the tick's speeds, or null. Only the monitor reads them.
        public RuleAction Across, Upward;

        public bool Grounded => Piece != Airborne;

        public bool Stands => Grounded || Riding != 0;

        public Vec Feet => new Vec(X, Y);

        public void LeaveGround(long vy)
        {
            VY = vy;
            Piece = Airborne;
            Riding = 0;
            Coyote = 0;
        }

        public int Get(Counter counter)
        {
            switch (counter)
            {
                case Counter.Coyote: return Coyote;
                case Counter.AirJumps: return AirJumps;
                case Counter.FirstTimer: return FirstTimer;
                default: return SecondTimer;
            }
        }

        public void Set(Counter counter, long value)
        {
            // Surefoot keeps each counter in a byte.
            int kept = unchecked((sbyte)value);
            if (counter == Counter.Coyote) Coyote = kept;
            else if (counter == Counter.AirJumps) AirJumps = kept;
            else if (counter == Counter.FirstTimer) FirstTimer = kept;
            else SecondTimer = kept;
        }
    }
}
