using System;
using UnityEngine;

namespace Surefoot
{
    /// <summary>
    /// A kinematic controller that moves exactly as the model does, so a proof holds for it as it stands.
    /// It collides with the level file's shapes and with nothing else. Its origin is the middle of its feet.
    /// </summary>
    [RequireComponent(typeof(Rigidbody2D), typeof(BoxCollider2D))]
    [DisallowMultipleComponent]
    public sealed class SurefootController : SurefootBody
    {
        /// <summary>Whether to set the project's fixed timestep to the level's tick. If they differ, the game runs slow or fast.</summary>
        public bool setFixedTimestep = true;
        /// <summary>Whether the main camera follows the body.</summary>
        public bool moveCamera;

        Rigidbody2D rigid;

        /// <inheritdoc/>
        public override Vector2 Feet => Level != null ? Level.ToWorld(Level.Run.State.Feet) : (Vector2)transform.position;

        /// <inheritdoc/>
        public override Vector2 Velocity => Level != null ? Level.VelocityOf(Level.Run.State) : Vector2.zero;

        /// <inheritdoc/>
        public override bool Grounded => Level != null && Level.Run.State.Stands;

        /// <inheritdoc/>
        /// <exception cref="ArgumentException">The body does not fit there.</exception>
        /// <exception cref="InvalidOperationException">No level has started with this body.</exception>
        public override void Place(Vector2 feet, Vector2 velocity)
        {
            if (Level == null) throw new InvalidOperationException("no level has started with this body; set SurefootLevel.body and call Restart first");
            // Going through floats would round a state that is already there.
            if (!feet.Equals(Feet) || !velocity.Equals(Velocity))
            {
                if (!Level.Run.TryPlace(Level.Sight(feet, velocity, false)))
                    throw new ArgumentException("the body does not fit there: it is inside a wall or outside the level", nameof(feet));
            }
            if (rigid == null) SetUp();
            transform.position = new Vector3(Feet.x, Feet.y, transform.position.z);
            rigid.position = Feet;
        }

        void SetUp()
        {
            rigid = GetComponent<Rigidbody2D>();
            rigid.bodyType = RigidbodyType2D.Kinematic;
            rigid.interpolation = RigidbodyInterpolation2D.Interpolate;
            if (setFixedTimestep) Time.fixedDeltaTime = 1f / Level.Player.tick_rate;
        }

        void FixedUpdate()
        {
            if (Level == null || !Level.Plays(this)) return;
            Level.Run.Step(Held);
            rigid.MovePosition(Feet);
        }

        void LateUpdate()
        {
            if (!moveCamera || Camera.main == null) return;
            Transform view = Camera.main.transform;
            view.position = new Vector3(transform.position.x, transform.position.y, view.position.z);
        }
    }
}
