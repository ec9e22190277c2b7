using System;
using static Surefoot.Units;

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
        public int Coyote, AirJumps;
        public bool JumpHeld, Climbing;

        public bool Grounded => Piece != Airborne;

        public bool Stands => Grounded || Riding != 0;

        public Vec Feet => new Vec(X, Y);
    }

    // A player's numbers in units and ticks, and the controller that they describe.
    sealed class Body
    {
        const long TerminalSpeed = 1024 * Pixel;

        public readonly long HalfWidth, Height, Bounce, MaxFall, MaxSlope;
        readonly long climb, acceleration, braking, airAcceleration, airBraking, jumpCut;
        readonly Player player;
        // Effects change these, and Run, in a copy.
        long jump, gravity, fallGravity;
        // The air jumps that effects add. They are spent by counting a state's AirJumps down past zero.
        int extraJumps;
        Player profile;

        public Body(Player p)
        {
            player = profile = p;
            // The body is one unit smaller than it claims, so that it fits a gap of exactly its size.
            HalfWidth = Fixed(p.width) / 2 - 1;
            Height = Fixed(p.height) - 1;
            Run = Speed(p.run_speed);
            jump = Speed(p.jump_speed);
            Bounce = Speed(p.bounce_speed);
            climb = Speed(p.climb_speed) == 0 ? Run / 2 : Speed(p.climb_speed);
            MaxFall = Speed(p.max_fall_speed) == 0 ? TerminalSpeed : Speed(p.max_fall_speed);
            // This is more than any two speeds can differ by.
            const long Instant = 4 * TerminalSpeed;
            acceleration = Rate(p.acceleration, Instant);
            airAcceleration = Rate(p.air_acceleration, Instant);
            braking = Rate(p.braking, Instant);
            airBraking = Rate(p.air_braking, Instant);
            gravity = Rate(p.gravity, 0);
            fallGravity = Rate(p.fall_gravity, gravity);
            jumpCut = Fixed(p.jump_cut);
            MaxSlope = Round(Math.Tan(p.max_slope * Math.PI / 180) * Fine);
        }

        public long Run { get; private set; }

        // The body's numbers in pixels and seconds.
        public Player Profile => profile ?? (profile = Described());

        // Under Godot's rule a climber does not speed up until the next tick.
        public bool KeepsPacePastCrests => player.slope_speed == "godot";

        public long Speed(double pixelsPerSecond) => DivRound(Fixed(pixelsPerSecond), player.tick_rate);

        public double PixelsPerSecond(long speed) => Pixels(speed * player.tick_rate);

        public long Ticks(double seconds) => DivRound(Fixed(seconds) * player.tick_rate, Pixel);

        public Body With(Effect e)
        {
            const int MostExtraJumps = 16;
            long scale = Fixed(e.gravity_scale == 0 ? 1 : e.gravity_scale);
            Body changed = Tired(-Speed(e.jump_speed));
            changed.Run = Math.Max(Run + Speed(e.run_speed), 1);
            changed.gravity = Clamp(gravity * scale / Pixel, 1, 4 * TerminalSpeed);
            changed.fallGravity = Clamp(fallGravity * scale / Pixel, 1, 4 * TerminalSpeed);
            changed.extraJumps = (int)Clamp(extraJumps + e.air_jumps, -player.air_jumps, MostExtraJumps);
            return changed;
        }

        // A copy whose jump has lost some speed.
        public Body Tired(long lost)
        {
            var tired = (Body)MemberwiseClone();
            tired.jump = Math.Max(jump - lost, 0);
            tired.profile = null;
            return tired;
        }

        Player Described()
        {
            Player p = player.Copy();
            p.run_speed = PixelsPerSecond(Run);
            p.jump_speed = PixelsPerSecond(jump);
            p.climb_speed = PixelsPerSecond(climb);
            p.gravity = PixelsPerSecond(gravity * p.tick_rate);
            if (p.fall_gravity != 0) p.fall_gravity = PixelsPerSecond(fallGravity * p.tick_rate);
            p.air_jumps += extraJumps;
            return p;
        }

        long Rate(double value, long ifZero) => value == 0 ? ifZero : DivRound(Fixed(value), (long)player.tick_rate * player.tick_rate);

        // The positions at which the body overlaps the area.
        public Area Touching(Area a) => new Area(a.X0 - HalfWidth + 1, a.Y0 - Height + 1, a.X1 + HalfWidth - 1, a.Y1 - 1);

        // The positions at which these buttons keep or take hold of a ladder. From its very top, only going down does.
        public Area Gripping(Area ladder, Buttons held) =>
            new Area(ladder.X0, ladder.Y0 - Height + 1, ladder.X1, held.Upward() >= 0 ? ladder.Y1 - 1 : ladder.Y1);

        public void Land(ref State s, int piece)
        {
            s.VY = 0;
            s.Piece = piece;
            s.Riding = 0;
            s.Coyote = player.coyote_ticks;
            s.AirJumps = player.air_jumps;
            s.Climbing = false;
        }

        public void BounceOff(ref State s)
        {
            if (Bounce > 0) TakeOff(ref s, Bounce);
        }

        public static void TakeOff(ref State s, long vy)
        {
            s.VY = vy;
            s.Piece = State.Airborne;
            s.Riding = 0;
            s.Coyote = 0;
            s.Climbing = false;
        }

        // How much running, as a multiple of Fine, moves the body one unit across this slope, which is positive uphill.
        public long Effort(long slope)
        {
            if (player.slope_speed == "along") return Sqrt(Fine * Fine + slope * slope);
            return player.slope_speed == "godot" && slope > 0 ? Fine + slope * slope / Fine : Fine;
        }

        // The furthest that the body runs from a speed, if it is pushed on for some ticks and then brakes.
        public long StoppingDistance(long speed, int pushedTicks)
        {
            long distance = 0;
            for (int i = 0; i < pushedTicks; i++) distance += speed = Steer(speed, 1, true);
            long ticks = speed / braking;
            return distance + ticks * speed - braking * ticks * (ticks + 1) / 2;
        }

        // Turns the buttons into this tick's velocity: gravity, steering, then the jump.
        public void Control(ref State s, Buttons held, bool atLadder, long groundSlope)
        {
            bool jumping = held.Any(Buttons.Jump), pressed = jumping && !s.JumpHeld, released = !jumping && s.JumpHeld;
            s.JumpHeld = jumping;
            if (atLadder && !pressed && (s.Climbing || held.Any(Buttons.Up | Buttons.Down)))
            {
                TakeOff(ref s, held.Upward() * climb);
                s.VX = held.Across() * climb;
                s.AirJumps = player.air_jumps;
                s.Climbing = true;
                return;
            }
            bool mayJump = s.Stands || s.Coyote > 0 || s.Climbing;
            if (s.Climbing) s.VY = 0;
            s.Climbing = false;
            if (!s.Stands)
            {
                s.VY = Pull(s.VY);
                s.Coyote = Math.Max(s.Coyote - 1, 0);
            }
            s.VX = Steer(s.VX, held.Across(), s.Stands);
            if (pressed && (mayJump || s.AirJumps + extraJumps > 0))
            {
                if (!mayJump) s.AirJumps--;
                TakeOff(ref s, Launch(s.VX, groundSlope));
            }
            if (released) s.VY = Math.Min(s.VY, s.VY * jumpCut / Pixel);
        }

        long Pull(long vy) => Math.Max(vy - (vy <= 0 ? fallGravity : gravity), -MaxFall);

        long Launch(long vx, long slope)
        {
            long vy = jump;
            if (player.inherit_slope_speed && vx != 0) vy += vx * slope / Effort(slope * Math.Sign(vx));
            return player.gravity_on_jump_tick ? Pull(vy) : vy;
        }

        long Steer(long vx, long direction, bool grounded)
        {
            long push = direction == 0 ? (grounded ? braking : airBraking) : (grounded ? acceleration : airAcceleration);
            return vx + Clamp(direction * Run - vx, -push, push);
        }
    }
}
